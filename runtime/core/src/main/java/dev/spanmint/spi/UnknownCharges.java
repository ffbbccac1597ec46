package dev.spanmint.spi;

import dev.spanmint.ModelSpan;
import dev.spanmint.internal.span.LiveSpan;
import dev.spanmint.internal.span.Owner;
import dev.spanmint.internal.span.Spans;
import dev.spanmint.internal.usage.Refusals;
import dev.spanmint.internal.usage.Totals;
import io.opentelemetry.context.Context;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Work that a provider bills and that no span shows, such as drawing a picture. Each piece counts
 * as an unpriced call in the totals above it, so that they do not pass for whole.
 */
public final class UnknownCharges {
  private UnknownCharges() {}

  /**
   * Adds one below the span of a context.
   *
   * @param work names it in the log, once, and so holds nothing of a request
   */
  public static void add(Context context, String work) {
    add(Spans.in(context), work);
  }

  /**
   * Adds one below the current span for a call that has returned, or for a future if it succeeds.
   * Returns what the application is to get.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The caller gets the future.
  public static @Nullable Object addFor(@Nullable Object result, String work) {
    LiveSpan caller = Spans.in(Context.current());
    if (result instanceof CompletableFuture<?> future && caller != null) {
      return Lifetimes.future(
          future,
          value -> {
            add(caller, work);
            return value;
          },
          failure -> {});
    }
    add(caller, work);
    return result;
  }

  private static void add(@Nullable LiveSpan span, String work) {
    Totals totals = Owner.totalsOf(Spans.ownerAtOrAbove(span));
    if (span != null && totals != null) {
      totals.addUnknown(1);
      Spans.recorderOf(span)
          .faults
          .warn("The cost of " + work + " is not known, so the totals above it are partial.");
    }
  }

  /**
   * Follows a client's own retries of one call. The span shows only the last attempt. One that was
   * sent earlier and got no reply may be billed as well, so it leaves the totals partial. It is
   * thread-safe.
   */
  public static final class Attempts {
    private final ModelSpan<?> span;
    private boolean anyLost;
    private boolean counted;

    /** Starts with none. */
    public Attempts(ModelSpan<?> span) {
      this.span = span;
    }

    /** Takes an attempt that was sent, and got no reply. */
    public synchronized void lost() {
      anyLost = true;
    }

    /** Takes an attempt that threw, or with null one that got a reply of any status. */
    public synchronized void ended(@Nullable Throwable failure) {
      if (failure != null && !Refusals.isNoConnection(failure)) {
        // If it stays the last, the span itself is unpriced.
        anyLost = true;
      } else if (anyLost && !counted) {
        counted = true;
        add(span, "an attempt that got no reply and was retried");
      }
    }
  }
}
