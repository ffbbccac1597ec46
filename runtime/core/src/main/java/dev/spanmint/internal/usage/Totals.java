package dev.spanmint.internal.usage;

import dev.spanmint.usage.Usage;
import io.opentelemetry.context.Context;
import java.lang.invoke.VarHandle;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The sums over all model calls and paid work below an agent or a flow, and its budget. Each change
 * goes at once to all the totals above, so any of them is up to date whenever it is read.
 *
 * <p>Writers take the lock. Readers take none, and read again if a write came between.
 */
public final class Totals {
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
   * @param exceeded whether these totals have passed their own budget
   */
  public record Sums(
      long input,
      long output,
      double dollars,
      long unpricedCalls,
      boolean partial,
      boolean estimated,
      boolean exceeded) {}

  private record Budget(double picodollars, Consumer<Context> onOverrun) {}

  /** The name of the nearest agent at or above these totals. */
  public final @Nullable String agent;

  private volatile @Nullable Totals above;
  private volatile boolean closed;
  private volatile boolean exceeded;
  private @Nullable Budget budget;

  /** The writes that have begun, and those that have ended. They differ during one. */
  private int begun;

  private volatile int ended;

  private int pendingCalls;
  private int pendingWork;
  private long unknownCalls;
  private long unpricedCalls;
  private long input;
  private long output;
  private double picodollars;
  private boolean hasCalls;
  private boolean hasCost;
  private boolean hasOutput;
  private boolean hasInput;
  private boolean lacksTokens;
  private boolean estimated;

  /** Opens totals that the ones above wait for. An agent gives its name, and a flow null. */
  public Totals(@Nullable Totals above, @Nullable String ownAgent) {
    this.above = above;
    agent = (ownAgent != null || above == null) ? ownAgent : above.agent;
    if (above != null) {
      above.await(Pending.OTHER_WORK, 1);
    }
  }

  /** Returns the sums so far. Once closed, they are partial if work below may yet add to them. */
  public Sums sums() {
    while (true) {
      int before = ended;
      long unpriced = unpricedCalls + unknownCalls + pendingCalls;
      Sums sums =
          new Sums(
              hasInput ? input : -1,
              hasOutput ? output : -1,
              hasCost ? Dollars.fromPico(picodollars) : Double.NaN,
              unpriced,
              unpriced > 0 || lacksTokens || (closed && hasCalls && pendingWork > 0),
              estimated,
              exceeded);
      VarHandle.acquireFence();
      if (before == begun) {
        return sums;
      }
      Thread.onSpinWait();
    }
  }

  /** Tells whether any totals above these have passed their budget. */
  public boolean isBelowOverrun() {
    for (Totals each = above; each != null; each = each.above) {
      if (each.exceeded) {
        return true;
      }
    }
    return false;
  }

  /** Sets the budget. The action is run once, with the context of the work that passes it. */
  public void limit(double dollars, Consumer<Context> onOverrun, Context context) {
    Budget passed;
    synchronized (this) {
      try {
        beginWrite();
        budget = new Budget(Dollars.toPico(dollars), onOverrun);
        passed = passBudget();
      } finally {
        endWrite();
      }
    }
    announce(passed, context);
  }

  /**
   * Returns the sums to show, and lets those above stop waiting. Late work still counts in both.
   */
  public Sums close() {
    closed = true;
    Sums last = sums();
    Totals nearest = above;
    if (nearest != null) {
      nearest.await(Pending.OTHER_WORK, -1);
    }
    // Skipping the closed ones lets them be collected.
    while (nearest != null && nearest.closed) {
      nearest = nearest.above;
    }
    above = nearest;
    return last;
  }

  void await(Pending what, int change) {
    addOpenShares(what == Pending.CALL ? change : 0, what == Pending.CALL ? 0 : change, 0);
  }

  /** A negative number takes back calls whose usage another span has supplied. */
  public void addUnknown(int calls) {
    addOpenShares(0, 0, calls);
  }

  private void addOpenShares(int calls, int work, int unknown) {
    for (Totals each = this; each != null; each = each.above) {
      synchronized (each) {
        try {
          each.beginWrite();
          each.pendingCalls += calls;
          each.pendingWork += work;
          each.unknownCalls += unknown;
        } finally {
          each.endWrite();
        }
      }
    }
  }

  /** Adds a call, and stops awaiting it in the same write. */
  void add(ModelCall call, @Nullable Pending held, Context context) {
    add(call.usage(), call.isWhole(), call.dollars(), held, context);
  }

  /** Adds the cost of work that uses no tokens. */
  public void addCharge(double dollars, Context context) {
    add(Usage.UNKNOWN, true, dollars, null, context);
  }

  private void add(
      Usage usage, boolean whole, double dollars, @Nullable Pending held, Context context) {
    for (Totals each = this; each != null; each = each.above) {
      announce(each.addHere(usage, whole, dollars, held), context);
    }
  }

  private synchronized @Nullable Budget addHere(
      Usage usage, boolean whole, double dollars, @Nullable Pending held) {
    try {
      beginWrite();
      pendingCalls -= held == Pending.CALL ? 1 : 0;
      pendingWork -= held == Pending.OTHER_WORK ? 1 : 0;
      hasCalls = true;
      input = plus(input, usage.input());
      output = plus(output, usage.output());
      hasOutput |= usage.output() >= 0;
      hasInput |= usage.input() >= 0;
      lacksTokens |= !whole;
      estimated |= usage.isEstimated();
      if (Double.isNaN(dollars)) {
        unpricedCalls++;
      } else {
        hasCost = true;
        picodollars += Dollars.toPico(dollars);
      }
      return passBudget();
    } finally {
      endWrite();
    }
  }

  /** Returns the budget if it has been passed just now. */
  private @Nullable Budget passBudget() {
    if (budget == null || exceeded || picodollars <= budget.picodollars) {
      return null;
    }
    exceeded = true;
    return budget;
  }

  private static void announce(@Nullable Budget passed, Context context) {
    if (passed != null) {
      passed.onOverrun.accept(context);
    }
  }

  /** Belongs inside the try: the fence may overflow the stack, and readers would wait for ever. */
  private void beginWrite() {
    begun++;
    VarHandle.storeStoreFence();
  }

  private void endWrite() {
    ended = begun;
  }

  /** Adds a count if it is known, and stops at the largest sum. */
  private static long plus(long sum, long count) {
    return sum + Math.min(Math.max(count, 0), Long.MAX_VALUE - sum);
  }
}
