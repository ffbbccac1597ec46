package dev.spanmint.internal.span;

import static dev.spanmint.semconv.SpanmintAttributes.COST_SOURCE;
import static dev.spanmint.semconv.SpanmintAttributes.COST_USD;

import dev.spanmint.internal.signals.Metrics;
import dev.spanmint.internal.usage.Dollars;
import dev.spanmint.internal.usage.OperationKind;
import dev.spanmint.internal.usage.Totals;
import dev.spanmint.semconv.SpanmintAttributes.CostSourceValues;
import io.opentelemetry.context.Context;
import org.jspecify.annotations.Nullable;

/**
 * What a tool call or a retrieval costs. It counts when its span ends, as a model call does, and
 * until then the totals above are partial.
 */
public final class Charge {
  private final LiveSpan span;
  private final @Nullable Totals totals;
  private volatile double stated;

  private Charge(LiveSpan span) {
    this.span = span;
    totals = Owner.totalsOf(span.owner);
    if (totals != null) {
      totals.addUnknown(1);
    }
  }

  /** Returns the span's charge with a new amount, unless that is none. */
  public static @Nullable Charge state(LiveSpan span, @Nullable Charge earlier, Object amount) {
    double dollars = Dollars.of(amount);
    if (!Dollars.isAmount(dollars, "cost", span.recorder.faults)) {
      return earlier;
    }
    Charge charge = earlier != null ? earlier : new Charge(span);
    charge.stated = dollars;
    return charge;
  }

  /** Counts the amount that was stated last. */
  public void count(String operation, @Nullable String tool) {
    double dollars = stated;
    Context context = span.currentContext();
    if (totals != null) {
      totals.addCharge(dollars, context);
      totals.addUnknown(-1);
    }
    span.write(COST_USD, dollars);
    span.write(COST_SOURCE, CostSourceValues.USER);
    Metrics metrics = span.recorder.metrics;
    if (metrics != null) {
      metrics.charge(
          operation,
          tool,
          span.callingAgent(),
          dollars,
          span.recorder.labelsOf(span.turn(), OperationKind.CUSTOM),
          context);
    }
  }
}
