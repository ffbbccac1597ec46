package dev.spanmint.report;

/** Sums over some spans. Each holds the part that is known, and is negative if none is. */
final class Figures {
  private static final double PICO = 1e12;

  long spans;
  long calls;
  long errors;
  long unpriced;
  long input = -1;
  long output = -1;
  boolean lacksTokens;
  boolean estimated;

  /** Whole numbers, so that a sum does not depend on the order of the spans. */
  private double picodollars = -1;

  void add(Figures other) {
    spans += other.spans;
    calls += other.calls;
    errors += other.errors;
    unpriced = plus(unpriced, other.unpriced);
    lacksTokens |= other.lacksTokens;
    estimated |= other.estimated;
    addTokens(other.input, other.output);
    addPicodollars(other.picodollars);
  }

  void addTokens(long moreInput, long moreOutput) {
    input = plus(input, moreInput);
    output = plus(output, moreOutput);
  }

  /** NaN adds nothing. */
  void addCost(double dollars) {
    addPicodollars(Math.rint(dollars * PICO));
  }

  private void addPicodollars(double more) {
    if (more >= 0) {
      picodollars = Math.min(Math.max(picodollars, 0) + more, Double.MAX_VALUE);
    }
  }

  private static long plus(long sum, long count) {
    long known = Math.max(sum, 0);
    return count < 0 ? sum : known + Math.min(count, Long.MAX_VALUE - known);
  }

  boolean hasCost() {
    return picodollars >= 0;
  }

  double cost() {
    return Math.max(picodollars, 0) / PICO;
  }

  boolean isPartial() {
    return unpriced > 0 || lacksTokens;
  }

  /** Whether it says nothing of spend or errors. */
  boolean isEmpty() {
    return calls == 0 && errors == 0 && input < 0 && output < 0 && !hasCost() && !isPartial();
  }
}
