package dev.spanmint;

import org.jspecify.annotations.Nullable;

/**
 * What a foreign span knows of the model calls below it. Of nested spans for one call the innermost
 * with usage counts, so each call claims the spans around it, and withdraws if it ends with none.
 * Embeddings are tallied apart from the rest: they are never the same call as a chat.
 */
final class CallsBelow {
  /** What {@link #close} gives when a span below counts the call. */
  static final long CLAIMED = -1;

  /** Keeps a chain in which each span starts the next from growing for ever. */
  private static final int MAX_DEPTH = 128;

  private static final class Tally {
    long claims;
    long withoutUsage;
    boolean countedHere;
  }

  private final @Nullable CallsBelow above;
  private final int depth;
  private final Tally embeddings = new Tally();
  private final Tally others = new Tally();
  private @Nullable Totals heldBack;

  CallsBelow(@Nullable CallsBelow above) {
    this.above = above != null && above.depth < MAX_DEPTH ? above : null;
    depth = this.above == null ? 0 : this.above.depth + 1;
  }

  /** Withholds the totals until this span ends, or a call below it takes its place. */
  synchronized void holdBack(Totals totals) {
    heldBack = totals;
    totals.workOpened();
  }

  synchronized void release() {
    if (heldBack != null) {
      heldBack.workClosed();
      heldBack = null;
    }
  }

  /** Claims a call for a span below. Fails if a span around it has ended and counted the call. */
  boolean claim(OperationKind kind) {
    for (CallsBelow span = this; span != null; span = span.above) {
      synchronized (span) {
        Tally tally = span.tally(kind);
        if (tally.countedHere) {
          return false;
        }
        tally.claims++;
        span.release();
      }
    }
    return true;
  }

  /** Gives up a claim, having entered so many calls in the totals as without usage. */
  void withdraw(OperationKind kind, long withoutUsage) {
    for (CallsBelow span = this; span != null; span = span.above) {
      synchronized (span) {
        span.tally(kind).claims--;
        span.tally(kind).withoutUsage += withoutUsage;
      }
    }
  }

  /** Returns {@link #CLAIMED}, or else how many calls below are in the totals as without usage. */
  synchronized long close(OperationKind kind, boolean hasUsage) {
    Tally tally = tally(kind);
    if (tally.claims > 0) {
      return CLAIMED;
    }
    tally.countedHere = hasUsage;
    return tally.withoutUsage;
  }

  private Tally tally(OperationKind kind) {
    return kind == OperationKind.EMBEDDINGS ? embeddings : others;
  }
}
