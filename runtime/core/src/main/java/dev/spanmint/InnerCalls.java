package dev.spanmint;

import static dev.spanmint.semconv.SpanmintAttributes.COST_USD;

import org.jspecify.annotations.Nullable;

/**
 * The usage that other libraries' spans report inside a Spanmint model span. Ours may know more,
 * such as the service tier or the web searches, so a single call waits for ours to end, and counts
 * only if that has no usage. Several calls are more than ours stands for, and all count.
 */
final class InnerCalls {
  private record Waiting(ModelCall call, Runnable count) {}

  private final ModelCall ours;
  private @Nullable Waiting only;
  private boolean several;
  private double cost;
  private boolean closed;

  InnerCalls(ModelCall ours, boolean closed) {
    this.ours = ours;
    this.closed = closed;
  }

  /** Takes a priced call with what enters it in the accounts, unless our span has ended. */
  synchronized boolean take(ModelCall call, Runnable count) {
    if (closed) {
      return false;
    }
    Waiting first = only;
    only = new Waiting(call, count);
    several |= first != null;
    if (several) {
      count(first);
      count(only);
      only = null;
    }
    return true;
  }

  /** Tells whether any call was taken. If they count, our span shows what they cost. */
  synchronized boolean closeOn(TypedSpan<?> span) {
    closed = true;
    Waiting last = only;
    only = null;
    if (last == null && !several) {
      return false;
    }
    if (last != null) {
      if (ours.usage.input >= 0 && !ours.lacksOutput()) {
        return true;
      }
      if (ours.unpriced || !Double.isNaN(ours.cost)) {
        last.call.cost = ours.cost;
      }
      count(last);
    }
    if (!Double.isNaN(cost)) {
      span.write(COST_USD, cost);
    }
    return true;
  }

  private void count(@Nullable Waiting waiting) {
    if (waiting != null) {
      boolean counts = ours.yieldToNested();
      cost += counts ? waiting.call.cost : Double.NaN;
      if (counts) {
        waiting.count.run();
      }
    }
  }
}
