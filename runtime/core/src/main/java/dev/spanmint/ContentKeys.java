package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_DEFINITIONS;

import io.opentelemetry.api.common.Value;

/** Makes content obey the capture setting when it is set by its key. */
final class ContentKeys {
  private enum Form {
    NOT_CONTENT,
    TEXT,
    JSON
  }

  private ContentKeys() {}

  static boolean isContent(String key) {
    return form(key) != Form.NOT_CONTENT;
  }

  static void set(TypedSpan<?> span, String key, Object value) {
    SpanContent content =
        key.equals(GEN_AI_TOOL_DEFINITIONS.getKey())
            ? SpanContent.forToolDefinitions(span)
            : span.content;
    if (content == null) {
      return;
    }
    if (value instanceof Value<?> wrapper && wrapper.getValue() instanceof String text) {
      set(span, key, text);
    } else if (value instanceof Value<?> structured) {
      content.structured(key, structured);
    } else if (form(key) == Form.TEXT) {
      content.text(key, value);
    } else if (value instanceof String json) {
      content.json(key, json);
    } else {
      content.value(key, value);
    }
  }

  private static Form form(String key) {
    return switch (key) {
      case "gen_ai.input.messages",
          "gen_ai.output.messages",
          "gen_ai.system_instructions",
          "gen_ai.tool.call.arguments",
          "gen_ai.tool.call.result",
          "gen_ai.tool.definitions",
          "gen_ai.retrieval.documents",
          "gen_ai.memory.records",
          "gen_ai.prompt.variables" ->
          Form.JSON;
      case "gen_ai.retrieval.query.text",
          "gen_ai.memory.query.text",
          "gen_ai.evaluation.explanation",
          // Retired keys, and those in which backends look for content.
          "gen_ai.prompt",
          "gen_ai.completion",
          "input.value",
          "output.value",
          "langfuse.observation.input",
          "langfuse.observation.output" ->
          Form.TEXT;
      default -> Form.NOT_CONTENT;
    };
  }
}
