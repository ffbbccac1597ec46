package dev.spanmint.spi;

import dev.spanmint.ModelSpan;
import dev.spanmint.internal.span.LiveSpan;
import dev.spanmint.internal.span.Owner;
import dev.spanmint.internal.span.Spans;
import dev.spanmint.internal.usage.Refusals;
import dev.spanmint.internal.usage.Totals;
import io.opentelemetry.context.Context;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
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

  /** A request to a provider. */
  public interface Request<T extends @Nullable Object, X extends Throwable> {
    /** Returns the reply, or its future. */
    T send() throws X;
  }

  /**
   * Sends a request, and returns what the application is to get. It counts from the start, since
   * one that times out or outlives its caller is billed too. A refusal takes it back.
   *
   * @param status gives the HTTP status in a reply or a failure, or 0
   */
  @SuppressWarnings({"unchecked", "FutureReturnValueIgnored"}) // The caller gets the future.
  public static <T extends @Nullable Object, X extends Throwable> T around(
      Context caller, String work, Request<T, X> request, ToIntFunction<Object> status) throws X {
    LiveSpan span = Spans.in(caller);
    Totals totals = Owner.totalsOf(Spans.ownerAtOrAbove(span));
    if (span == null || totals == null) {
      return request.send();
    }
    totals.addUnknown(1);
    Consumer<@Nullable Object> settle =
        outcome -> {
          if (isRefusal(outcome, status)) {
            totals.addUnknown(-1);
          } else {
            warn(span, work);
          }
        };
    T reply;
    try {
      reply = request.send();
    } catch (Throwable failure) {
      settle.accept(failure);
      throw failure;
    }
    if (reply instanceof CompletableFuture<?> future) {
      return (T)
          Lifetimes.future(
              future,
              value -> {
                settle.accept(value);
                return value;
              },
              settle::accept);
    }
    settle.accept(reply);
    return reply;
  }

  private static boolean isRefusal(@Nullable Object outcome, ToIntFunction<Object> status) {
    Object own = outcome instanceof CompletionException wrapper ? wrapper.getCause() : outcome;
    return (own instanceof Throwable failure && Refusals.isNoConnection(failure))
        || (own != null && status.applyAsInt(own) / 100 == 4);
  }

  private static void add(@Nullable LiveSpan span, String work) {
    Totals totals = Owner.totalsOf(Spans.ownerAtOrAbove(span));
    if (span != null && totals != null) {
      totals.addUnknown(1);
      warn(span, work);
    }
  }

  private static void warn(LiveSpan span, String work) {
    Spans.recorderOf(span)
        .faults
        .warn("The cost of " + work + " is not known, so the totals above it are partial.");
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
