package dev.spanmint.internal.usage;

import static java.util.Objects.requireNonNull;

import dev.spanmint.internal.price.Quote;
import dev.spanmint.usage.Unpriced;
import io.opentelemetry.context.Context;
import org.jspecify.annotations.Nullable;

/**
 * One span's line in the {@link Ledger}. Several spans can stand for one call, as when a {@code
 * Chat} method uses a client that traces itself. Their entries nest, and three rules count the call
 * once:
 *
 * <ol>
 *   <li>The first to close with usage counts. Those around it and inside it stand back. But a span
 *       around several calls stands for none of them: it counts only if none turns out to have
 *       usage.
 *   <li>Another library's span waits for one that may know more: a call inside it that is still
 *       open, or else a Spanmint span around it. If that has no usage, the waiting one counts.
 *       Several that wait for one span are more calls than it stands for, and all count.
 *   <li>A call that closes without usage is unknown in the totals, until one around it or inside it
 *       supplies the usage. One that was refused is no call, and nor is a failed span around it.
 * </ol>
 *
 * <p>A chat, embeddings and a rerank are never the same call, so each entry tallies these families
 * apart.
 *
 * <p>Nested entries share one lock. The usual entry has none around it or inside it, and takes the
 * lock only to close.
 */
public final class LedgerEntry {
  /** Keeps a chain in which each span starts the next from growing for ever. */
  private static final int MAX_DEPTH = 128;

  private enum State {
    OPEN,
    CLOSED,
    UNKNOWN,
    WAITING,
    ACCOUNTED_FOR
  }

  /** What an entry knows of one family of calls inside it. */
  private static final class Inside {
    int open;

    /** Nested spans are one call, and a refused one is none. */
    int calls;

    int unknown;
    boolean counted;
    boolean refused;

    /** Whether a Spanmint span closed without usage. It would have known of a refusal. */
    boolean mayBeBilled;

    /** The unknown calls that the counter hears of only if this span does not answer for them. */
    int unannounced;
  }

  /** What only an entry with others inside it needs. */
  private static final class Nest {
    final Inside embeddings = new Inside();
    final Inside reranks = new Inside();
    final Inside others = new Inside();
    volatile boolean hasOwnSpan;
    volatile boolean hasForeignUsage;
    @Nullable LedgerEntry waiting;
    @Nullable Quote waitersQuote;
  }

  private final Ledger ledger;
  private final @Nullable LedgerEntry above;
  private final @Nullable Totals totals;

  /** The span's library, or null for Spanmint. */
  private final @Nullable String foreign;

  /** The outermost entry, whose lock guards them all. */
  private final LedgerEntry lock;

  private final int depth;
  private @Nullable ModelCall call;

  /** Null until the span has said what it is. */
  private @Nullable OperationKind kind;

  private State state = State.OPEN;
  private Totals.@Nullable Pending pending;
  private volatile @Nullable Nest nest;

  /** Whether the counter has heard of this span's call. */
  private boolean announced;

  private Context context = Context.root();

  LedgerEntry(
      Ledger ledger,
      @Nullable LedgerEntry around,
      @Nullable Totals totals,
      @Nullable String foreign,
      @Nullable ModelCall call) {
    this.ledger = ledger;
    this.totals = totals;
    this.foreign = foreign;
    this.call = call;
    // A call that starts after a span has ended is another call.
    above = around != null && around.isOpen() && around.depth < MAX_DEPTH ? around : null;
    lock = above == null ? this : above.lock;
    depth = above == null ? 0 : above.depth + 1;
  }

  LedgerEntry open(@Nullable OperationKind said, boolean saysLater) {
    kind = said;
    if (above == null) {
      hold(saysLater);
      return this;
    }
    synchronized (lock) {
      LedgerEntry ours = ownCallAround();
      // Our span around another library's holds the totals back for both.
      if (foreign == null || ours == null) {
        hold(saysLater);
      }
      for (LedgerEntry each = isCall() ? around() : null; each != null; each = next(each)) {
        inside(each).open++;
        each.stopHoldingIfForeign();
      }
      if (isCall()) {
        addCall(1);
      }
      if (foreign == null && ours != null) {
        ours.nest().hasOwnSpan = true;
      }
      return this;
    }
  }

  /** Takes what the span reports, and tells whether that was counted now. */
  public boolean close(ModelCall reported, Context spans) {
    synchronized (lock) {
      leave();
      call = reported;
      context = spans;
      if (!isCall()) {
        kind = reported.kind;
        addCall(isCall() ? 1 : 0);
      }
      try {
        return settle(reported);
      } finally {
        if (!awaitsSeveral()) {
          stopHolding();
        }
        wakeWaitersAround();
      }
    }
  }

  /** Closes the entry of a span that was no model call. It does nothing after {@link #close}. */
  public void closeAsNoCall() {
    synchronized (lock) {
      if (state == State.OPEN) {
        leave();
        stopHolding();
        wakeWaitersAround();
      }
    }
  }

  /** Tells whether a Spanmint span around this one stands for the same call. */
  public boolean isInsideOwnSpan() {
    if (above == null) {
      return false;
    }
    synchronized (lock) {
      return ownCallAround() != null;
    }
  }

  /** Tells whether a Spanmint span inside this one stands for the same call. */
  public boolean hasOwnSpanInside() {
    Nest inside = nest;
    return inside != null && inside.hasOwnSpan;
  }

  /**
   * Tells whether another library's span inside this one shows the usage, which cannot be undone.
   */
  public boolean isUsageShownInside() {
    Nest inside = nest;
    return inside != null && inside.hasForeignUsage;
  }

  /** Tells whether a span inside or around this one has the call's usage. */
  public boolean standsBack() {
    synchronized (lock) {
      return isCountedInside() || isCountedAround();
    }
  }

  /**
   * Returns the cost to show on this entry's closed span: its call's, or those that waited for it.
   */
  public @Nullable Quote shownQuote() {
    if (above == null && nest == null) {
      return ownQuote();
    }
    synchronized (lock) {
      return nest != null && nest.waitersQuote != null ? nest.waitersQuote : ownQuote();
    }
  }

  private @Nullable Quote ownQuote() {
    return announced ? requireNonNull(call).quote : null;
  }

  /** Returns the provider that a Spanmint span around this one names for a kind of call. */
  public @Nullable String providerAround(OperationKind called) {
    for (LedgerEntry each = above; each != null; each = each.above) {
      if (each.foreign == null && each.covers(called)) {
        return requireNonNull(each.call).provider;
      }
    }
    return null;
  }

  private boolean settle(ModelCall reported) {
    boolean several = isCountedInside() || (nest != null && inside(this).calls > 1);
    if (nest != null && nest.waiting != null && (several || !reported.isWhole())) {
      // What our span says of the cost still holds.
      Unpriced reason = reported.usage().unpricedReason();
      if (!several && (reason != null || reported.quote != null)) {
        requireNonNull(nest.waiting.call).quote =
            reported.quote != null ? reported.quote : Quote.none(requireNonNull(reason));
      }
      countWaiter();
    }
    if (isCountedAround()) {
      return false;
    } else if (isCountedInside()) {
      announceUnknown(0);
      return false;
    } else if (!reported.isReported()) {
      noteUnanswered(reported);
      return false;
    }
    ledger.price(reported);
    if (awaitsSeveral() || (foreign != null && nest != null && inside(this).open > 0)) {
      state = State.WAITING;
      return false;
    }
    return account();
  }

  /** Answers for the call: by counting it, or by leaving it with the Spanmint span around. */
  private boolean account() {
    state = State.ACCOUNTED_FOR;
    addUnknown(-unknownInside());
    LedgerEntry ours = foreign == null ? null : ownCallAround();
    if (ours == null) {
      return count();
    }
    for (LedgerEntry each = around(); each != null && each != ours; each = next(each)) {
      inside(each).counted = true;
    }
    Nest theirs = ours.nest();
    boolean several = theirs.hasForeignUsage;
    ours.countWaiter();
    theirs.hasForeignUsage = true;
    theirs.waiting = this;
    if (several) {
      ours.countWaiter();
    }
    return false;
  }

  private void countWaiter() {
    Nest own = nest();
    LedgerEntry waiter = own.waiting;
    own.waiting = null;
    if (waiter != null && !isCountedAround() && waiter.count()) {
      // This span shows the cost, and the waiter's must not as well.
      waiter.announced = false;
      Quote quote = requireNonNull(requireNonNull(waiter.call).quote);
      own.waitersQuote = own.waitersQuote == null ? quote : own.waitersQuote.plus(quote);
    }
  }

  private boolean count() {
    ModelCall priced = requireNonNull(call);
    boolean counted = ledger.claim(priced, totals, foreign);
    if (counted) {
      // Given up first, so that no fault can have it taken off the totals twice.
      Totals.Pending held = pending;
      pending = null;
      ledger.count(priced, totals, held, context);
    }
    announced = counted;
    for (LedgerEntry each = around(); each != null; each = next(each)) {
      inside(each).counted = true;
      each.stopHoldingIfForeign();
      if (each.state == State.UNKNOWN) {
        each.state = State.CLOSED;
        each.addUnknown(-1);
      }
    }
    return counted;
  }

  private void noteUnanswered(ModelCall reported) {
    if (!isCall()) {
      return;
    }
    boolean refusedInside = nest != null && inside(this).refused && unknownInside() == 0;
    boolean refused =
        (reported.usage().isRefused() || (reported.brokeOff && refusedInside))
            && (nest == null || !inside(this).mayBeBilled);
    if (refused) {
      addCall(-1);
      addUnknown(-unknownInside());
    } else if (unknownInside() > 0) {
      announceUnknown(0);
      return;
    } else {
      state = State.UNKNOWN;
      addUnknown(1);
      announceUnknown(nest != null && inside(this).open > 0 ? 0 : 1);
    }
    for (LedgerEntry each = around(); each != null; each = next(each)) {
      inside(each).refused |= refused;
      inside(each).mayBeBilled |= !refused && foreign == null;
      // It ended first, and has already stood for this call.
      if (each.state == State.UNKNOWN) {
        each.state = State.CLOSED;
        each.addUnknown(-1);
      }
    }
  }

  /** A counter cannot take a call back, so an open call around this one gets to answer first. */
  private void announceUnknown(int own) {
    int calls = own + (nest == null || coversAll() ? 0 : inside(this).unannounced);
    LedgerEntry open = around();
    while (open != null
        && open.state != State.WAITING
        && !(open.state == State.OPEN && open.isCall())) {
      open = next(open);
    }
    if (open != null) {
      inside(open).unannounced += calls;
      return;
    }
    for (int i = 0; i < calls; i++) {
      ledger.giveUpOn(requireNonNull(call), totals, context);
      announced = true;
    }
  }

  private void addUnknown(int calls) {
    if (calls != 0 && totals != null) {
      totals.addUnknown(calls);
    }
    for (LedgerEntry each = around(); calls != 0 && each != null; each = next(each)) {
      inside(each).unknown += calls;
    }
  }

  /** Tells the entries around of this span's call, unless one inside it has told them. */
  private void addCall(int change) {
    if (change == 0 || (nest != null && inside(this).calls > 0)) {
      return;
    }
    for (LedgerEntry each = around(); each != null; each = next(each)) {
      int before = inside(each).calls;
      inside(each).calls += change;
      // A span's only call is the span itself, of which those further out know.
      if (each.isCall() && (before == 0 || before + change == 0)) {
        return;
      }
    }
  }

  private boolean awaitsSeveral() {
    return nest != null && inside(this).calls > 1 && inside(this).open > 0;
  }

  private void wakeWaitersAround() {
    for (LedgerEntry each = around(); each != null; each = next(each)) {
      if (each.state != State.OPEN && inside(each).open == 0) {
        each.wake();
      }
    }
  }

  private void wake() {
    if (state == State.WAITING && !isCountedAround()) {
      if (isCountedInside()) {
        state = State.CLOSED;
        announceUnknown(0);
      } else {
        boolean unused = account();
      }
    }
    stopHolding();
  }

  private void leave() {
    state = State.CLOSED;
    for (LedgerEntry each = isCall() ? around() : null; each != null; each = next(each)) {
      inside(each).open--;
    }
  }

  /** Keeps the totals partial for as long as this span may yet add to them. */
  private void hold(boolean saysLater) {
    if (totals != null && (isCall() || saysLater)) {
      pending = isCall() ? Totals.Pending.CALL : Totals.Pending.OTHER_WORK;
      totals.await(pending, 1);
    }
  }

  /** A call inside has taken its place, and a bridged span may end long after that. */
  private void stopHoldingIfForeign() {
    if (foreign != null) {
      stopHolding();
    }
  }

  private void stopHolding() {
    if (totals != null && pending != null) {
      totals.await(pending, -1);
    }
    pending = null;
  }

  // The entries around this one that may stand for its call.

  private @Nullable LedgerEntry around() {
    return next(this);
  }

  private @Nullable LedgerEntry next(LedgerEntry from) {
    LedgerEntry each = from.above;
    while (each != null && !each.covers(kind)) {
      each = each.above;
    }
    return each;
  }

  private @Nullable LedgerEntry ownCallAround() {
    for (LedgerEntry each = around(); each != null; each = next(each)) {
      if (each.foreign == null) {
        return each.isCall() && each.state == State.OPEN ? each : null;
      }
    }
    return null;
  }

  private boolean isCountedAround() {
    for (LedgerEntry each = around(); each != null; each = next(each)) {
      if (each.state == State.ACCOUNTED_FOR) {
        return true;
      }
    }
    return false;
  }

  private boolean covers(@Nullable OperationKind inner) {
    return inner == null
        || (coversAll() && kind != OperationKind.PLAN)
        || family(kind) == family(inner);
  }

  /** Our other operations, such as a search of memory, may wrap a call of any family. */
  private boolean coversAll() {
    return kind == null || (foreign == null && !isCall());
  }

  private boolean isCountedInside() {
    return nest != null
        && (coversAll()
            ? nest.embeddings.counted || nest.reranks.counted || nest.others.counted
            : inside(this).counted);
  }

  private int unknownInside() {
    return nest == null || coversAll() ? 0 : inside(this).unknown;
  }

  /** Returns what an entry knows of the calls of this one's family. */
  private Inside inside(LedgerEntry outer) {
    return switch (family(kind)) {
      case EMBEDDINGS -> outer.nest().embeddings;
      case RERANK -> outer.nest().reranks;
      default -> outer.nest().others;
    };
  }

  private Nest nest() {
    if (nest == null) {
      nest = new Nest();
    }
    return nest;
  }

  private boolean isOpen() {
    synchronized (lock) {
      return state == State.OPEN;
    }
  }

  private boolean isCall() {
    return kind != null && kind.alwaysCallsModel();
  }

  private static OperationKind family(@Nullable OperationKind kind) {
    return kind == OperationKind.EMBEDDINGS || kind == OperationKind.RERANK
        ? kind
        : OperationKind.INFERENCE;
  }
}
