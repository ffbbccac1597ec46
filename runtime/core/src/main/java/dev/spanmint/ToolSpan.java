package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_AGENT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_ARGUMENTS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_RESULT;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_DESCRIPTION;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_TYPE;
import static dev.spanmint.semconv.SpanmintAttributes.COST_USD;

import dev.spanmint.content.Fields;
import dev.spanmint.internal.signals.Events;
import dev.spanmint.internal.span.Charge;
import dev.spanmint.internal.span.Ending;
import dev.spanmint.internal.span.LiveSpan;
import dev.spanmint.internal.span.Recorder;
import dev.spanmint.internal.span.Spans;
import dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues;
import dev.spanmint.semconv.GenAiAttributes.GenAiToolTypeValues;
import dev.spanmint.spi.extension.BackendProfile;
import io.opentelemetry.api.common.AttributeKey;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An {@code execute_tool} span. */
public final class ToolSpan extends TypedSpan<ToolSpan> {

  private static final ToolSpan NOOP = new Builder(Recorder.NOOP, "").newSpan();

  private final String name;
  private final String type;
  private @Nullable String description;
  private @Nullable String callId;

  /** Null unless a cost is stated. */
  private volatile @Nullable Charge charge;

  private ToolSpan(Recorder recorder, String name, String type) {
    super(recorder);
    this.name = name;
    this.type = type;
  }

  /** Returns the nearest tool call at or above the current span, or one that records nothing. */
  public static ToolSpan current() {
    return Spans.current(ToolSpan.class, NOOP);
  }

  /** States what this call costs, in US dollars, for the totals, budgets and the cost counter. */
  public ToolSpan costUsd(double dollars) {
    return isOver() ? this : set(COST_USD, dollars);
  }

  /** Sets the id that the model gave this call. */
  public ToolSpan callId(@Nullable String id) {
    return set(GEN_AI_TOOL_CALL_ID, id);
  }

  /** Marks the call as failed, for a tool that reports failure without throwing. */
  public ToolSpan toolError() {
    return error("tool_error");
  }

  /** Records the arguments, if content is captured: a map, {@link Fields} or JSON text. */
  public ToolSpan arguments(@Nullable Object arguments) {
    noteSecretsIn(arguments);
    return capture(GEN_AI_TOOL_CALL_ARGUMENTS, arguments);
  }

  /**
   * Records the result, if content is captured, in place of what the work returns. A string that
   * starts with a brace or a bracket is recorded as JSON, if it is well formed.
   */
  public ToolSpan result(@Nullable Object result) {
    noteSecretsIn(result);
    return capture(GEN_AI_TOOL_CALL_RESULT, result);
  }

  private ToolSpan capture(AttributeKey<String> key, @Nullable Object value) {
    if (content != null && value != null) {
      content.value(key.getKey(), value);
    }
    return this;
  }

  @Override
  protected void join() {
    tellParentOfTool();
    if (owner != null) {
      owner.countToolCalls(1);
    }
  }

  @Override
  protected void leave() {
    if (owner != null) {
      owner.countToolCalls(-1);
    }
    countCharge();
  }

  @Override
  protected String spanName() {
    return recorder.names.of(GenAiOperationNameValues.EXECUTE_TOOL, name);
  }

  @Override
  protected BackendProfile.Role role() {
    return BackendProfile.Role.TOOL;
  }

  @Override
  protected String subject() {
    return name;
  }

  @Override
  protected AttributeKey<String> outputKey() {
    return GEN_AI_TOOL_CALL_RESULT;
  }

  @Override
  protected void describe() {
    write(GEN_AI_OPERATION_NAME, GenAiOperationNameValues.EXECUTE_TOOL);
    write(GEN_AI_TOOL_NAME, name);
    write(GEN_AI_TOOL_TYPE, type);
    write(GEN_AI_AGENT_NAME, callingAgent());
    write(GEN_AI_TOOL_DESCRIPTION, description);
    write(GEN_AI_TOOL_CALL_ID, callId);
  }

  @Override
  protected boolean intercept(String key, Object value) {
    if (key.equals(COST_USD.getKey())) {
      synchronized (this) {
        charge = Charge.state(this, charge, value);
      }
      return true;
    }
    return super.intercept(key, value);
  }

  @Override
  protected void onInput(Fields input) {
    if (content != null && content.lacks(GEN_AI_TOOL_CALL_ARGUMENTS)) {
      capture(GEN_AI_TOOL_CALL_ARGUMENTS, input);
    }
  }

  @Override
  protected void onOutput(Object output) {
    if (content != null && content.lacks(GEN_AI_TOOL_CALL_RESULT)) {
      capture(GEN_AI_TOOL_CALL_RESULT, output);
    }
  }

  @Override
  protected void onEnd(Ending ending, double seconds) {
    countCharge();
    if (recorder.metrics != null) {
      recorder.metrics.tool(name, type, callingAgent(), errorType, seconds, context());
    }
  }

  @Override
  protected String exceptionEvent() {
    return Events.TOOL_EXCEPTION;
  }

  private void countCharge() {
    Charge stated = charge;
    if (stated != null) {
      stated.count(GenAiOperationNameValues.EXECUTE_TOOL, name);
    }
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

    /** States what the call costs, in US dollars, whether or not it succeeds. */
    public Builder costUsd(double dollars) {
      return charge(dollars);
    }

    @Override
    protected boolean isSameWork(LiveSpan provisional) {
      return provisional instanceof ToolSpan tool
          && Objects.equals(tool.name, knownAs != null ? knownAs : name);
    }

    @Override
    protected ToolSpan newSpan() {
      // Asked here, so that the JIT compiler can leave the search out, and then the builder too.
      ToolSpan span =
          attributes == null
              ? new ToolSpan(recorder, name, type)
              : new ToolSpan(
                  recorder, declared(GEN_AI_TOOL_NAME, name), declared(GEN_AI_TOOL_TYPE, type));
      span.description = description;
      span.callId = callId;
      return span;
    }

    @Override
    protected ToolSpan noopSpan() {
      return NOOP;
    }
  }
}
