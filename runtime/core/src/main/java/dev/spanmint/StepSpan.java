package dev.spanmint;

import static dev.spanmint.semconv.SpanmintAttributes.FLOW_NODE_ID;
import static dev.spanmint.semconv.SpanmintAttributes.FLOW_NODE_TYPE;

/** A {@code flow.node} span: one step of a flow. */
public final class StepSpan extends TypedSpan<StepSpan> {
  private static final StepSpan NOOP = new StepSpan(Recorder.NOOP, "", "");

  private final String id;
  private final String type;

  private StepSpan(Recorder recorder, String id, String type) {
    super(recorder);
    this.id = id;
    this.type = type;
  }

  /** Returns the nearest step at or above the current span, or one that records nothing. */
  public static StepSpan current() {
    return Ancestors.current(StepSpan.class, NOOP);
  }

  @Override
  String spanName() {
    return recorder.names.of("flow.node", type);
  }

  @Override
  void describe() {
    write(FLOW_NODE_ID, id);
    write(FLOW_NODE_TYPE, type);
  }

  @Override
  void onEnd(Ending ending, double seconds) {
    FlowSpan.writeOutcome(this, ending);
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
    StepSpan newSpan() {
      return new StepSpan(recorder, id, declared(FLOW_NODE_TYPE, type));
    }

    @Override
    StepSpan noopSpan() {
      return NOOP;
    }
  }
}
