package dev.spanmint.internal.wire;

import dev.spanmint.content.Message;
import dev.spanmint.content.Part;
import java.util.List;

/** Translates the input and output items of the Responses API. */
final class OpenAiResponseItems {
  private static final String CALL = "_call";

  private OpenAiResponseItems() {}

  static Message message(Tree item) {
    if (item.text() != null) {
      return Message.user(item.text(""));
    }
    String role = item.type().endsWith("_output") ? "tool" : "assistant";
    return Message.of(item.get("role").text(role), parts(item));
  }

  static List<Part> parts(Tree item) {
    String type = item.type();
    if (type.isEmpty() || type.equals("message")) {
      return item.get("content").map(OpenAiParts::part);
    } else if (type.equals("reasoning")) {
      Tree content = item.get("content");
      return (content.items().isEmpty() ? item.get("summary") : content).map(OpenAiParts::part);
    }
    Part part = part(item, type);
    // The one item of a remote MCP tool holds its result too.
    String result = type.equals("mcp_call") ? item.get("output").text() : null;
    return result == null
        ? List.of(part)
        : List.of(
            part, Part.serverToolResult(item.get("id").text(), item.get("name").text(""), result));
  }

  /** Tells whether the item asks the application to run a tool, rather than OpenAI. */
  static boolean isToolCall(Tree item) {
    return item.type().endsWith(CALL) && item.get("call_id").isPresent();
  }

  private static Part part(Tree item, String type) {
    String callId = item.get("call_id").text();
    if (type.endsWith(CALL + "_output")) {
      return Part.toolResult(callId, OpenAiParts.toolResult(item.get("output")));
    } else if (!type.endsWith(CALL)) {
      return OpenAiParts.unknown(type);
    }
    String name = item.get("name").text(type.substring(0, type.length() - CALL.length()));
    return isToolCall(item)
        ? Part.toolCall(callId, name, OpenAiParts.arguments(item))
        : Part.serverToolCall(item.get("id").text(), name, OpenAiParts.arguments(item));
  }
}
