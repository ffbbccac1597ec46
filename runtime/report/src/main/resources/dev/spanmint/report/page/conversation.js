"use strict";

// Captured content, in the order in which it is read. Each key has its way to be shown.
const CONTENT = new Map([
  ["gen_ai.system_instructions", (parts) => message({ role: "system", parts })],
  ["gen_ai.input.messages", (value) => messages(value, "input")],
  ["gen_ai.output.messages", (value) => messages(value, "output")],
  ["gen_ai.tool.call.arguments", (value) => bubble("user", "arguments", code(value))],
  ["gen_ai.tool.call.result", (value) => bubble("tool", "result", code(value))],
  ["gen_ai.retrieval.query.text", (value) => bubble("user", "query", code(value))],
  ["gen_ai.retrieval.documents", (value) => bubble("tool", "documents", code(value))],
  ["gen_ai.memory.query.text", (value) => bubble("user", "query", code(value))],
  ["gen_ai.memory.records", (value) => bubble("tool", "records", code(value))],
]);

const conversationOf = (attributes) =>
  [...CONTENT].filter(([key]) => attributes[key] != null).map(([key, show]) => show(structured(attributes[key])));

// What does not follow the conventions' schema is shown as it came.
function messages(value, label) {
  if (!Array.isArray(value)) return bubble("other", label, code(value));
  return value.map((item) => (item?.parts == null ? bubble("other", label, code(item)) : message(item)));
}

function message({ role, name, parts, finish_reason: finishReason }) {
  const style = ["system", "user", "assistant", "tool"].includes(role) ? role : "other";
  const label = [role, name, finishReason].filter(Boolean).map(valueText).join(" · ");
  return bubble(style, label, Array.isArray(parts) ? parts.map(messagePart) : prose(parts));
}

function messagePart(part) {
  const titled = (title, body) => el("div.part", el("div.part-title", title), body);
  const id = part?.id != null && el("span.muted", valueText(part.id));
  switch (part?.type) {
    case "text":
      return prose(part.content);
    case "reasoning":
      return el("details.part", el("summary", "Reasoning"), prose(part.content));
    case "tool_call":
    case "server_tool_call":
      return titled(["Calls", el("code", valueText(part.name)), id], code(part.arguments ?? part.server_tool_call));
    case "tool_call_response":
    case "server_tool_call_response":
      return titled(["Result", id], code(part.response ?? part.result ?? part.server_tool_call_response));
    case "blob":
    case "uri":
    case "file":
      return titled(valueText(part.mime_type ?? part.modality ?? part.type), code(part.uri ?? part.file_id ?? part.content));
    default:
      return code(part);
  }
}

const bubble = (style, label, body) => el(`div.message.${style}`, el("div.role", label), body);

const prose = (text) => el("p", { dir: "auto" }, valueText(text));

const code = (value) => value !== undefined && el("pre", valueText(structured(value)));
