package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_VARIABLES;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_ARGUMENTS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_RESULT;
import static dev.spanmint.semconv.GenAiAttributes.MCP_METHOD_NAME;

import dev.spanmint.content.Encoder;
import dev.spanmint.internal.content.Binary;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The span of an {@link McpCall} that has one of its own.
 *
 * <p>A tool call is an execution unless a tool span lies directly around or inside it. That span
 * then stands for the execution, and alone records the content, since it knows what is redacted.
 */
final class McpSpan extends TypedSpan<McpSpan> {
  private final McpRequest request;
  private volatile boolean execution;
  private volatile @Nullable String errorMessage;

  private McpSpan(Recorder recorder, McpRequest request) {
    super(recorder);
    this.request = request;
  }

  boolean isExecution() {
    return execution;
  }

  void yieldToTool() {
    execution = false;
  }

  void errorMessage(@Nullable String message) {
    errorMessage = message;
  }

  boolean wantsResult() {
    return execution && recordsContent();
  }

  /** Records the structured form of a tool's result if it has one, and else its blocks. */
  void result(Map<?, ?> result) {
    Object structured = result.get("structuredContent");
    if (content != null && structured != null) {
      content.value(GEN_AI_TOOL_CALL_RESULT.getKey(), structured);
    } else if (content != null && result.get("content") instanceof List<?> blocks) {
      content.value(
          GEN_AI_TOOL_CALL_RESULT.getKey(),
          Map.of("content", blocks.stream().map(McpSpan::withoutMedia).toList()));
    }
  }

  @Override
  void join() {
    execution = request.callsTool() && !(request.outgoing && parent instanceof ToolSpan);
    if (execution && request.outgoing && owner != null) {
      owner.countOwnCall(true);
    }
  }

  @Override
  String spanName() {
    return recorder.names.of(request.method, request.target());
  }

  @Override
  SpanKind kind() {
    return request.outgoing ? SpanKind.CLIENT : SpanKind.SERVER;
  }

  @Override
  void describe() {
    write(MCP_METHOD_NAME, request.method);
  }

  @Override
  void onStarted(@Nullable Encoder<Object> generated) {
    if (request.getsPrompt() && recorder.conventions == Conventions.GENAI_0_1) {
      captureArguments(GEN_AI_PROMPT_VARIABLES.getKey());
    }
  }

  @Override
  void onEnd(Ending ending, double seconds) {
    String message = errorMessage;
    if (message != null && errorType() != null) {
      otelSpan().setStatus(StatusCode.ERROR, Failures.description(this, () -> message));
    }
    if (wantsResult()) {
      captureArguments(GEN_AI_TOOL_CALL_ARGUMENTS.getKey());
    }
    recorder.profiles.writeKind(this);
  }

  /** Edition 1.41 has no content on the receiver's span. */
  private boolean recordsContent() {
    return content != null && (request.outgoing || recorder.conventions == Conventions.GENAI_0_1);
  }

  private void captureArguments(String key) {
    if (content != null && request.arguments() != null) {
      content.value(key, request.arguments());
    }
  }

  /** Gives the size of an image's or a sound's {@code data}, or of a resource's {@code blob}. */
  private static @Nullable Object withoutMedia(@Nullable Object block) {
    if (!(block instanceof Map<?, ?> members)) {
      return block;
    }
    Map<Object, @Nullable Object> copy = new LinkedHashMap<>(members);
    copy.remove("_meta");
    for (String name : List.of("data", "blob")) {
      if (copy.remove(name) instanceof String base64) {
        copy.put("size", Binary.decodedSize(base64, 0, base64.length()));
      }
    }
    copy.computeIfPresent("resource", (name, resource) -> withoutMedia(resource));
    return copy;
  }

  static final class Builder extends TypedSpanBuilder<McpSpan, Builder> {
    private final McpRequest request;

    Builder(Recorder recorder, McpRequest request) {
      super(recorder);
      this.request = request;
    }

    @Override
    McpSpan newSpan() {
      return new McpSpan(recorder, request);
    }

    @Override
    McpSpan noopSpan() {
      return newSpan();
    }
  }
}
