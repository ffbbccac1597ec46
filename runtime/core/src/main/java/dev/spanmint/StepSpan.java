package dev.spanmint;

import static dev.spanmint.semconv.SpanmintAttributes.FLOW_NODE_ID;
import static dev.spanmint.semconv.SpanmintAttributes.FLOW_NODE_TYPE;
import static dev.spanmint.semconv.SpanmintAttributes.FLOW_OUTCOME;

import dev.spanmint.internal.foreign.ForeignCall;
import dev.spanmint.internal.span.Ending;
import dev.spanmint.internal.span.Recorder;
import dev.spanmint.internal.span.Spans;
import dev.spanmint.internal.usage.LedgerEntry;
import org.jspecify.annotations.Nullable;

/** A {@code flow.node} span: one step of a flow. */
public final class StepSpan extends TypedSpan<StepSpan> {
  private static final StepSpan NOOP = new StepSpan(Recorder.NOOP, "", "");

  private final String id;
  private final String type;
  private @Nullable LedgerEntry around;

  private StepSpan(Recorder recorder, String id, String type) {
    super(recorder);
    this.id = id;
    this.type = type;
  }

  /** Returns the nearest step at or above the current span, or one that records nothing. */
  public static StepSpan current() {
    return Spans.current(StepSpan.class, NOOP);
  }

  @Override
  protected String spanName() {
    return recorder.names.of("flow.node", type);
  }

  @Override
  protected void describe() {
    write(FLOW_NODE_ID, id);
    write(FLOW_NODE_TYPE, type);
  }

  @Override
  protected void onEnd(Ending ending, double seconds) {
    write(FLOW_OUTCOME, FlowSpan.outcome(ending, errorType));
  }

  @Override
  protected void join() {
    around = ForeignCall.entryAround(currentContext());
  }

  /** A step only divides the work of the span around it. */
  @Override
  protected boolean callsModel() {
    return Spans.callsModel(parent());
  }

  @Override
  protected @Nullable LedgerEntry entryOfCall() {
    return around;
  }

  /** Describes a step's span. */
  public static final class Builder extends TypedSpanBuilder<StepSpan, Builder> {
    private final String id;
    private final String type;

    Builder(Recorder recorder, String id, String type) {
      super(recorder);
      this.id = id;
      this.type = type;
    }

    @Override
    protected StepSpan newSpan() {
      return new StepSpan(recorder, id, declared(FLOW_NODE_TYPE, type));
    }

    @Override
    protected StepSpan noopSpan() {
      return NOOP;
    }
  }
}
