package dev.spanmint.anthropic;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_DESCRIPTION;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_NAME;

import dev.spanmint.Spanmint;
import dev.spanmint.ToolSpan;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Context;
import java.util.Objects;

/** A tool that the client's tool runner runs. */
final class ToolRun extends ClientSpan {
  private final ToolSpan span;

  ToolRun(Spanmint spanmint, Attributes described, Context parent) {
    span =
        spanmint
            .tool(Objects.requireNonNullElse(described.get(GEN_AI_TOOL_NAME), ""))
            .description(described.get(GEN_AI_TOOL_DESCRIPTION))
            .callId(described.get(GEN_AI_TOOL_CALL_ID))
            .conversation(described.get(GEN_AI_CONVERSATION_ID))
            .parent(parent)
            .start();
  }

  @Override
  Context context() {
    return span.context();
  }

  @Override
  void ended(StatusCode status, Attributes reported) {
    switch (status) {
      case OK -> span.end();
      case ERROR -> span.toolError().end();
      case UNSET -> span.cancel();
    }
  }
}
