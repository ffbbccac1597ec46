package dev.spanmint.testing;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_ARGUMENTS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues.EXECUTE_TOOL;
import static java.util.Objects.requireNonNullElse;

import io.opentelemetry.api.common.Value;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One call of a tool.
 *
 * @param name the tool's name
 * @param arguments as they were captured, usually a JSON object, or null if none were
 * @param failed whether the call ended in an error
 */
public record ToolCall(String name, @Nullable String arguments, boolean failed) {
  static List<ToolCall> in(List<SpanNode> nodes) {
    return nodes.stream()
        .filter(node -> isTool(node) && !repeatsCallAround(node))
        .map(
            node ->
                new ToolCall(
                    nameOf(node),
                    argumentsOf(node),
                    node.span.getStatus().getStatusCode() == StatusCode.ERROR))
        .toList();
  }

  private static boolean isTool(SpanNode node) {
    return node.operation().equals(EXECUTE_TOOL);
  }

  /** Two libraries, or both ends of MCP, may trace one call. A tool that calls itself makes two. */
  private static boolean repeatsCallAround(SpanNode node) {
    return node.ancestors()
        .filter(above -> !above.operation().isEmpty())
        .limit(1)
        .anyMatch(
            above ->
                isTool(above)
                    && nameOf(above).equals(nameOf(node))
                    && (!above.library().equals(node.library())
                        || above.span.getKind() != SpanKind.INTERNAL
                        || node.span.getKind() != SpanKind.INTERNAL));
  }

  private static String nameOf(SpanNode node) {
    return requireNonNullElse(
        node.get(GEN_AI_TOOL_NAME), node.span.getName().replaceFirst("^execute_tool ", ""));
  }

  private static @Nullable String argumentsOf(SpanNode node) {
    Object value = node.valueOf(GEN_AI_TOOL_CALL_ARGUMENTS.getKey());
    if (value != null) {
      return value instanceof Value<?> structured ? structured.asString() : value.toString();
    }
    for (SpanNode child : node.children) {
      if (isTool(child) && repeatsCallAround(child)) {
        return argumentsOf(child);
      }
    }
    return null;
  }

  @Override
  public String toString() {
    return arguments == null ? name : name + " " + arguments;
  }
}
