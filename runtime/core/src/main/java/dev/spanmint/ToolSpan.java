package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_AGENT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_ARGUMENTS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_RESULT;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_DESCRIPTION;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_TYPE;

import dev.spanmint.content.Fields;
import dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues;
import dev.spanmint.semconv.GenAiAttributes.GenAiToolTypeValues;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Context;
import org.jspecify.annotations.Nullable;

/** An {@code execute_tool} span. */
public final class ToolSpan extends TypedSpan<ToolSpan> {
  static final String TOOL_ERROR = "tool_error";

  private static final ToolSpan NOOP = new ToolSpan(new Builder(Recorder.NOOP, ""));

  private final String name;
  private final String type;
  private final @Nullable String description;
  private final @Nullable String callId;
  private @Nullable McpCall mcpCall;

  private ToolSpan(Builder builder) {
    super(builder.recorder);
    name = builder.declared(GEN_AI_TOOL_NAME, builder.name);
    type = builder.declared(GEN_AI_TOOL_TYPE, builder.type);
    description = builder.description;
    callId = builder.callId;
  }

  /** Returns the nearest tool call at or above the current span, or one that records nothing. */
  public static ToolSpan current() {
    return Ancestors.current(ToolSpan.class, NOOP);
  }

  /** Sets the id that the model gave this call. */
  public ToolSpan callId(@Nullable String id) {
    return set(GEN_AI_TOOL_CALL_ID, id);
  }

  /** Marks the call as failed, for a tool that reports failure without throwing. */
  public ToolSpan toolError() {
    return error(TOOL_ERROR);
  }

  /** Records the arguments, if content is captured: a map, {@link Fields} or JSON text. */
  public ToolSpan arguments(@Nullable Object arguments) {
    return capture(GEN_AI_TOOL_CALL_ARGUMENTS, arguments);
  }

  /** Records the result, if content is captured, in place of what the work returns. */
  public ToolSpan result(@Nullable Object result) {
    return capture(GEN_AI_TOOL_CALL_RESULT, result);
  }

  private ToolSpan capture(AttributeKey<String> key, @Nullable Object value) {
    if (content != null && value != null) {
      content.value(key.getKey(), value);
    }
    return this;
  }

  boolean isNamed(@Nullable String other) {
    return name.equals(other);
  }

  /** Returns the one MCP call that is recorded on this span: the first to ask while it is open. */
  synchronized @Nullable McpCall joinedBy(McpCall call) {
    if (mcpCall == null && !hasEnded()) {
      mcpCall = call;
    }
    return mcpCall;
  }

  @Override
  void join() {
    if (parent instanceof McpSpan served) {
      served.yieldToTool();
    }
    if (owner != null) {
      owner.countOwnCall(true);
    }
  }

  @Override
  String spanName() {
    return recorder.names.of(GenAiOperationNameValues.EXECUTE_TOOL, name);
  }

  @Override
  void describe() {
    write(GEN_AI_OPERATION_NAME, GenAiOperationNameValues.EXECUTE_TOOL);
    write(GEN_AI_TOOL_NAME, name);
    write(GEN_AI_TOOL_TYPE, type);
    write(GEN_AI_TOOL_DESCRIPTION, description);
    write(GEN_AI_TOOL_CALL_ID, callId);
    write(GEN_AI_AGENT_NAME, callingAgent());
  }

  @Override
  void onInput(Fields input) {
    if (content != null && content.lacks(GEN_AI_TOOL_CALL_ARGUMENTS)) {
      arguments(input);
    }
  }

  @Override
  void onOutput(Object output) {
    if (content != null && content.lacks(GEN_AI_TOOL_CALL_RESULT)) {
      result(output);
    }
  }

  @Override
  void onEnd(Ending ending, double seconds) {
    if (recorder.metrics != null) {
      recorder.metrics.tool(name, type, callingAgent(), errorType(), seconds, context());
    }
  }

  @Override
  String exceptionEvent() {
    return Events.TOOL_EXCEPTION;
  }

  /** Describes a tool call's span. */
  public static final class Builder extends TypedSpanBuilder<ToolSpan, Builder> {
    private final String name;
    private String type = GenAiToolTypeValues.FUNCTION;
    private @Nullable String description;
    private @Nullable String callId;
    private @Nullable String knownAs;

    Builder(Recorder recorder, String name) {
      super(recorder);
      this.name = name;
    }

    /** Sets what the tool does. */
    public Builder description(@Nullable String description) {
      this.description = description;
      return this;
    }

    /** Sets the type: {@code function}, the default, {@code extension} or {@code datastore}. */
    public Builder type(String type) {
      this.type = type;
      return this;
    }

    /** Sets the id that the model gave this call. */
    public Builder callId(@Nullable String id) {
      this.callId = id;
      return this;
    }

    /** Gives a framework's name for the tool, if it differs, so that the two share one span. */
    public Builder knownAs(String name) {
      this.knownAs = name;
      return this;
    }

    @Override
    @Nullable Span offeredIn(Context parent) {
      return ForeignToolSpan.take(parent, knownAs != null ? knownAs : name);
    }

    @Override
    ToolSpan newSpan() {
      return new ToolSpan(this);
    }

    @Override
    ToolSpan noopSpan() {
      return NOOP;
    }
  }
}
