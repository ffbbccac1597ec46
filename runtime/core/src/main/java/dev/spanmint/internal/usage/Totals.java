package dev.spanmint.internal.usage;

import dev.spanmint.usage.Usage;
import org.jspecify.annotations.Nullable;

/**
 * The sums over all model calls below an agent or a flow. Each change goes at once to all the open
 * totals above, so any of them is up to date whenever it is read.
 */
public final class Totals {
  private static final double PICO = 1e12;

  /** Work below that is still running, and may add to the sums. */
  enum Pending {
    CALL,
    OTHER_WORK
  }

  /**
   * The totals at some moment. Each sum is of the part that is known, and is negative or NaN if
   * none is.
   *
   * @param unpricedCalls those with no known cost, which includes those still running
   */
  public record Sums(
      long input,
      long output,
      double dollars,
      long unpricedCalls,
      boolean partial,
      boolean estimated) {}

  private volatile @Nullable Totals above;
  private volatile boolean closed;
  private long pendingCalls;
  private long pendingWork;
  private long unknownCalls;
  private long countedCalls;
  private long unpricedCalls;
  private long input;
  private long output;

  /** Whole numbers, so that the order of adding makes no difference. */
  private double picodollars;

  private boolean hasOutput;
  private boolean hasInput;
  private boolean lacksTokens;
  private boolean estimated;

  /** Opens totals that the ones above wait for. */
  public Totals(@Nullable Totals above) {
    this.above = above;
    if (above != null) {
      above.await(Pending.OTHER_WORK, 1);
    }
  }

  /** Returns the sums so far. */
  public synchronized Sums sums() {
    long unpriced = unpricedCalls + unknownCalls + pendingCalls;
    return new Sums(
        hasInput ? input : -1,
        hasOutput ? output : -1,
        countedCalls > unpricedCalls ? picodollars / PICO : Double.NaN,
        unpriced,
        unpriced > 0 || lacksTokens || (countedCalls > 0 && pendingWork > 0),
        estimated);
  }

  /** Stops taking changes. Late ones still reach the totals above. */
  public void close() {
    closed = true;
    // Skipping the closed ones lets them be collected.
    Totals nearest = open(above);
    above = nearest;
    if (nearest != null) {
      nearest.await(Pending.OTHER_WORK, -1);
    }
  }

  void await(Pending what, int change) {
    for (Totals each = open(this); each != null; each = open(each.above)) {
      synchronized (each) {
        each.pendingCalls += what == Pending.CALL ? change : 0;
        each.pendingWork += what == Pending.CALL ? 0 : change;
      }
    }
  }

  /** A negative number takes back calls whose usage another span has supplied. */
  public void addUnknown(int calls) {
    for (Totals each = open(this); each != null; each = open(each.above)) {
      synchronized (each) {
        each.unknownCalls += calls;
      }
    }
  }

  void add(ModelCall call) {
    for (Totals each = open(this); each != null; each = open(each.above)) {
      each.addHere(call);
    }
  }

  private synchronized void addHere(ModelCall call) {
    Usage usage = call.usage();
    countedCalls++;
    input = plus(input, usage.input());
    output = plus(output, usage.output());
    hasOutput |= usage.output() >= 0;
    hasInput |= usage.input() >= 0;
    lacksTokens |= !call.isWhole();
    estimated |= usage.isEstimated();
    if (Double.isNaN(call.dollars())) {
      unpricedCalls++;
    } else {
      picodollars += Math.rint(call.dollars() * PICO);
    }
  }

  /** Adds a count if it is known, and stops at the largest sum. */
  private static long plus(long sum, long count) {
    return sum + Math.min(Math.max(count, 0), Long.MAX_VALUE - sum);
  }

  private static @Nullable Totals open(@Nullable Totals from) {
    Totals each = from;
    while (each != null && each.closed) {
      each = each.above;
    }
    return each;
  }
}
