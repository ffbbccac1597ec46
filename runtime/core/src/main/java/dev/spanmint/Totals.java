package dev.spanmint;

import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_INPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_OUTPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_UNPRICED_CALLS;
import static dev.spanmint.semconv.SpanmintAttributes.USAGE_ESTIMATED;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The sums over all model calls below an agent or a flow. A call is added to the nearest totals
 * that are still open, and totals are added to those above when they close, so depth costs nothing.
 * Locks are taken from below to above.
 */
final class Totals {
  private static final double PICO = 1e12;

  private volatile @Nullable Totals above;
  private boolean closed;
  private long openCalls;
  private long openTotals;
  private long calls;
  private long input;
  private long output;

  /** Whole numbers, so that the order of adding makes no difference. */
  private double picodollars;

  private boolean hasOutput;
  private boolean lacksInput;
  private boolean lacksOutput;
  private boolean estimated;
  private long unpriced;
  private long withoutUsage;

  Totals(@Nullable Totals above) {
    this.above = above;
    if (above != null) {
      above.workOpened();
    }
  }

  void callOpened() {
    update(totals -> totals.openCalls++);
  }

  /** Withholds the sums until {@link #workClosed}, for work that may yet add to them. */
  void workOpened() {
    update(totals -> totals.openTotals++);
  }

  void workClosed() {
    update(totals -> totals.openTotals--);
  }

  /** A negative {@code withoutUsage} takes back calls that the counted one has answered for. */
  void callClosed(boolean wasOpened, @Nullable ModelCall counted, long withoutUsage) {
    update(
        totals -> {
          totals.openCalls -= wasOpened ? 1 : 0;
          if (counted != null) {
            totals.add(counted);
          }
          totals.calls += withoutUsage;
          totals.unpriced += withoutUsage;
          totals.withoutUsage += withoutUsage;
        });
  }

  /** Writes each sum that is whole. While work below is still running, none is. */
  synchronized void closeOn(TypedSpan<?> span) {
    closed = true;
    Totals nearest = above;
    // Only those that took these sums can take more, and the closed ones between may be collected.
    above = nearest == null ? null : nearest.update(totals -> totals.add(this));
    if (unpriced + openCalls > 0) {
      span.write(TOTAL_UNPRICED_CALLS, unpriced + openCalls);
    }
    if (calls == 0 || openCalls + openTotals + withoutUsage > 0) {
      return;
    }
    if (!lacksInput) {
      span.write(TOTAL_INPUT_TOKENS, input);
    }
    if (hasOutput && !lacksOutput) {
      span.write(TOTAL_OUTPUT_TOKENS, output);
    }
    if (unpriced == 0) {
      span.write(TOTAL_COST_USD, picodollars / PICO);
    }
    if (estimated) {
      span.write(USAGE_ESTIMATED, true);
    }
  }

  /** Changes the nearest totals that are open, and returns them. */
  private @Nullable Totals update(Consumer<Totals> change) {
    for (Totals totals = this; totals != null; totals = totals.above) {
      synchronized (totals) {
        if (!totals.closed) {
          change.accept(totals);
          return totals;
        }
      }
    }
    return null;
  }

  private void add(ModelCall call) {
    TokenUsage usage = call.usage;
    calls++;
    input += Math.max(usage.input, 0);
    output += Math.max(usage.output, 0);
    hasOutput |= usage.output >= 0;
    lacksInput |= usage.input < 0;
    lacksOutput |= call.lacksOutput();
    estimated |= usage.estimated;
    if (Double.isNaN(call.cost)) {
      unpriced++;
    } else {
      picodollars += Math.rint(call.cost * PICO);
    }
  }

  private void add(Totals below) {
    openTotals += below.openTotals - 1;
    openCalls += below.openCalls;
    calls += below.calls;
    input += below.input;
    output += below.output;
    picodollars += below.picodollars;
    hasOutput |= below.hasOutput;
    lacksInput |= below.lacksInput;
    lacksOutput |= below.lacksOutput;
    estimated |= below.estimated;
    unpriced += below.unpriced;
    withoutUsage += below.withoutUsage;
  }
}
