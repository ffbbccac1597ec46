package dev.spanmint.internal.usage;

import static java.util.Objects.requireNonNull;

import dev.spanmint.internal.faults.Faults;
import dev.spanmint.internal.price.Prices;
import dev.spanmint.internal.price.Quote;
import dev.spanmint.usage.Unpriced;
import io.opentelemetry.context.Context;
import org.jspecify.annotations.Nullable;

/**
 * The one book in which model calls are counted, whoever traced them. A span that may be a call
 * opens a {@link LedgerEntry} as it starts, and closes it with what it reports. A call that counts
 * is priced, and added to the {@link Totals} above it and to the cost counter.
 */
public final class Ledger {
  /** Hears of each settled call, priced or not, with its nearest agent and its span's context. */
  public interface Counter {
    void add(ModelCall call, @Nullable String agent, Context context);
  }

  private final Prices prices;
  private final @Nullable Counter counter;
  private final Faults faults;
  private final RecentReplies replies = new RecentReplies();
  private final UnpricedAdvice advice = new UnpricedAdvice();

  /** Until another library's span is seen, no reply can be reported twice. */
  private volatile boolean seesOthers;

  public Ledger(Prices prices, @Nullable Counter counter, Faults faults) {
    this.prices = prices;
    this.counter = counter;
    this.faults = faults;
  }

  /**
   * Opens the entry of a Spanmint span.
   *
   * @param around that of the span directly around it, which may stand for the same call
   */
  public LedgerEntry open(@Nullable LedgerEntry around, @Nullable Totals totals, ModelCall call) {
    // A plan or a rerank is never the call that a span around it stands for.
    LedgerEntry above = call.kind.alwaysCallsModel() ? around : null;
    return new LedgerEntry(this, above, totals, null, call).open(call.kind, false);
  }

  /**
   * Opens the entry of another library's span.
   *
   * @param announced the kind of model call that it says it is, if any
   * @param saysLater whether it may yet turn out to be one
   */
  public LedgerEntry openForeign(
      @Nullable LedgerEntry around,
      @Nullable Totals totals,
      String library,
      @Nullable OperationKind announced,
      boolean saysLater) {
    if (!seesOthers) {
      seesOthers = true;
    }
    return new LedgerEntry(this, around, totals, library, null).open(announced, saysLater);
  }

  void price(ModelCall call) {
    call.price(prices);
  }

  /** Tells whether no span beside the call's own has reported the same reply. */
  boolean claim(ModelCall call, @Nullable Totals totals, @Nullable String library) {
    return !seesOthers || replies.addIfNew(call, totals, library);
  }

  /**
   * Counts a priced call that has been claimed.
   *
   * @param held what the totals have awaited the call as, and need not once it counts
   */
  void count(
      ModelCall call, @Nullable Totals totals, Totals.@Nullable Pending held, Context context) {
    if (totals != null) {
      totals.add(call, held, context);
    }
    announce(call, totals, context);
  }

  /** Takes a call that has no usage, once no span is left that could supply it. */
  void giveUpOn(ModelCall call, @Nullable Totals totals, Context context) {
    call.quote = Quote.none(Unpriced.NO_USAGE);
    announce(call, totals, context);
  }

  private void announce(ModelCall call, @Nullable Totals totals, Context context) {
    if (counter != null) {
      try {
        counter.add(call, totals == null ? null : totals.agent, context);
      } catch (Throwable fault) {
        // The entries around this call's have yet to hear that it counted.
        faults.report("Counting a cost", fault);
      }
    }
    Unpriced reason = requireNonNull(call.quote).reason();
    if (reason != null) {
      advice.give(call, reason, prices);
    }
  }
}
