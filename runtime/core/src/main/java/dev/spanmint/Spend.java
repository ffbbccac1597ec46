package dev.spanmint;

import dev.spanmint.internal.usage.Totals;
import java.math.BigDecimal;

/**
 * What an agent or a flow had spent at one moment, on all the work below it. A call counts once it
 * has ended, whether or not its trace is sampled.
 *
 * <pre>{@code
 * spanmint.agent("helper").budgetUsd(0.50).run(agent -> {
 *   while (!done && !agent.spend().overBudget()) { ... }
 * });
 * }</pre>
 */
public final class Spend {
  /** That of a span that records nothing, and so knows nothing. */
  static final Spend UNKNOWN = new Spend(0, 0, 0, true, false);

  private final long inputTokens;
  private final long outputTokens;
  private final double costUsd;
  private final boolean partial;
  private final boolean overBudget;

  private Spend(
      long inputTokens, long outputTokens, double costUsd, boolean partial, boolean overBudget) {
    this.inputTokens = inputTokens;
    this.outputTokens = outputTokens;
    this.costUsd = costUsd;
    this.partial = partial;
    this.overBudget = overBudget;
  }

  static Spend of(Totals totals) {
    Totals.Sums sums = totals.sums();
    return new Spend(
        Math.max(sums.input(), 0),
        Math.max(sums.output(), 0),
        Double.isNaN(sums.dollars()) ? 0 : sums.dollars(),
        sums.partial(),
        sums.exceeded() || totals.isBelowOverrun());
  }

  /** Returns the input tokens that are known, cached ones included. */
  public long inputTokens() {
    return inputTokens;
  }

  /** Returns the output tokens that are known, reasoning included. */
  public long outputTokens() {
    return outputTokens;
  }

  /** Returns the cost that is known, in US dollars: that of model calls, tools and retrievals. */
  public double costUsd() {
    return costUsd;
  }

  /** Tells whether more may have been spent: a model call is unpriced, or is still running. */
  public boolean partial() {
    return partial;
  }

  /** Tells whether the known cost has passed this span's budget, or that of one above it. */
  public boolean overBudget() {
    return overBudget;
  }

  @Override
  public String toString() {
    return (partial ? "at least $" : "$")
        + (Double.isFinite(costUsd)
            ? BigDecimal.valueOf(costUsd).stripTrailingZeros().toPlainString()
            : costUsd)
        + ", "
        + inputTokens
        + " tokens in, "
        + outputTokens
        + " out"
        + (overBudget ? ", over budget" : "");
  }
}
