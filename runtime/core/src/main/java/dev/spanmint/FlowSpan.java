package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_WORKFLOW_NAME;
import static dev.spanmint.semconv.SpanmintAttributes.FLOW_CODE;
import static dev.spanmint.semconv.SpanmintAttributes.FLOW_OUTCOME;

import dev.spanmint.internal.edition.Edition;
import dev.spanmint.internal.span.Ending;
import dev.spanmint.internal.span.Recorder;
import dev.spanmint.internal.span.Spans;
import dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues;
import dev.spanmint.semconv.SpanmintAttributes.FlowOutcomeValues;
import org.jspecify.annotations.Nullable;

/** An {@code invoke_workflow} span: work in which the application picks the next step. */
public final class FlowSpan extends InvocationSpan<FlowSpan> {
  private static final FlowSpan NOOP = new FlowSpan(Recorder.NOOP, "");

  private FlowSpan(Recorder recorder, String name) {
    super(recorder, name, /* isAgent= */ false);
  }

  /** Returns the nearest flow at or above the current span, or one that records nothing. */
  public static FlowSpan current() {
    return Spans.current(FlowSpan.class, NOOP);
  }

  /** Work that was cancelled or abandoned has no outcome. */
  static @Nullable String outcome(Ending ending, @Nullable String errorType) {
    return errorType != null
        ? FlowOutcomeValues.ERROR
        : ending.returned() ? FlowOutcomeValues.SUCCESS : null;
  }

  @Override
  protected String spanName() {
    return recorder.names.of(GenAiOperationNameValues.INVOKE_WORKFLOW, name);
  }

  @Override
  protected void describe() {
    write(GEN_AI_OPERATION_NAME, GenAiOperationNameValues.INVOKE_WORKFLOW);
    write(recorder.edition.textKey(Edition.Field.FLOW_NAME), name);
  }

  @Override
  protected boolean intercept(String key, Object value) {
    if (key.equals(GEN_AI_WORKFLOW_NAME.getKey())) {
      write(recorder.edition.textKey(Edition.Field.FLOW_NAME), value.toString());
      return true;
    }
    return super.intercept(key, value);
  }

  @Override
  protected void onEnd(Ending ending, double seconds) {
    write(FLOW_OUTCOME, outcome(ending, errorType));
    close(null, seconds);
  }

  /** Describes a flow's span. */
  public static final class Builder extends TypedSpanBuilder<FlowSpan, Builder> {
    private final String name;

    Builder(Recorder recorder, String name) {
      super(recorder);
      this.name = name;
    }

    /**
     * Sets what the work below may cost, in US dollars. Passing it marks the span and counts an
     * overrun. Spanmint stops no call: the program asks {@link Spend#overBudget()}.
     */
    public Builder budgetUsd(double dollars) {
      return budget(dollars);
    }

    /** Sets a stable code for the flow, which outlives a change of name. */
    public Builder code(@Nullable String code) {
      return set(FLOW_CODE, code);
    }

    @Override
    protected FlowSpan newSpan() {
      return new FlowSpan(recorder, declared(GEN_AI_WORKFLOW_NAME, name));
    }

    @Override
    protected FlowSpan noopSpan() {
      return NOOP;
    }
  }
}
