package dev.spanmint.internal.span;

import dev.spanmint.internal.usage.LedgerEntry;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The way into a span from outside this package. A span's own methods cannot be public: the typed
 * spans inherit them, and applications would see them.
 */
public final class Spans {
  private Spans() {}

  /** Returns the nearest Spanmint span in a context. */
  public static @Nullable LiveSpan in(Context context) {
    return context.get(LiveSpan.KEY);
  }

  /** Tells whether a context is inside a Spanmint span or scope. */
  public static boolean isInside(Context context) {
    return in(context) != null || Turn.latestIn(context).recorder() != null;
  }

  /** Returns the recorder of the span or the scope that was opened last. */
  public static @Nullable Recorder innermostRecorder(Context context) {
    LiveSpan span = in(context);
    Recorder ofScope = Turn.latestIn(context).recorder();
    if (span == null || span.recorder == ofScope) {
      return ofScope;
    }
    boolean isScopeInside =
        ofScope != null && !Turn.latestIn(context).equals(Turn.latestIn(span.currentContext()));
    return isScopeInside ? ofScope : span.recorder;
  }

  public static Context with(Context context, LiveSpan span) {
    return context.with(LiveSpan.KEY, span);
  }

  /** Returns the nearest span of a kind at or above the current one. */
  public static <T extends LiveSpan> T current(Class<T> kind, T otherwise) {
    for (LiveSpan span = in(Context.current()); span != null; span = span.parent()) {
      if (kind.isInstance(span)) {
        return kind.cast(span);
      }
    }
    return otherwise;
  }

  public static @Nullable LiveSpan parentOf(LiveSpan span) {
    return span.parent();
  }

  public static @Nullable Owner ownerAtOrAbove(@Nullable LiveSpan span) {
    return span == null ? null : span.ownerOfChildren();
  }

  /** Returns the entry of the model span that a call inside this span may be the same as. */
  public static @Nullable LedgerEntry entryAround(@Nullable LiveSpan span) {
    return span == null ? null : span.entryOfCall();
  }

  public static boolean callsModel(@Nullable LiveSpan span) {
    return span != null && span.callsModel();
  }

  public static Recorder recorderOf(LiveSpan span) {
    return span.recorder;
  }

  public static Recorder recorderOf(Recorder.Holder spanmint) {
    return spanmint.recorder;
  }

  public static Context contextOf(LiveSpan span) {
    return span.currentContext();
  }

  /** Returns null unless the span's content is being recorded. */
  public static @Nullable SpanContent contentOf(LiveSpan span) {
    return span.content;
  }

  public static String subjectOf(LiveSpan span) {
    return span.subject();
  }

  public static boolean hasEnded(LiveSpan span) {
    return span.isOver();
  }

  /** Makes the span current around the traced work, which may leave a scope of its own open. */
  public static Scope enter(LiveSpan span) {
    return GuardedScope.enter(span.recorder.noop ? null : span.currentContext());
  }

  /** Takes one element of a lazy result. */
  public static void element(LiveSpan span, @Nullable Object element) {
    span.element(element);
  }

  /** Shows streamed text to the estimator, if the span has one. */
  public static void estimateOutput(LiveSpan span, String text) {
    span.onStreamedText(text);
  }

  /** Ends the span with a result that has no more work to do. */
  public static void complete(LiveSpan span, @Nullable Object result) {
    span.finish(Ending.completed(), span.readsResult() ? result : null);
  }

  public static void finish(LiveSpan span, Ending ending, @Nullable Object result) {
    span.finish(ending, result);
  }

  public static void withdrawError(LiveSpan span, String type) {
    if (type.equals(span.errorType)) {
      span.errorType = null;
    }
  }

  /** Tells the span above that a child has failed with a copy of an exception that it will see. */
  public static void failedLike(LiveSpan span, Throwable copy) {
    LiveSpan above = span.nearestOpen();
    if (above != null) {
      above.children().failedLike(copy);
    }
  }

  /**
   * Has the span's parent, and the agent or flow above it, run a check if they are about to end.
   * Returns what takes the check back.
   */
  public static Runnable checkBeforeParentEnds(LiveSpan span, Runnable endIfDone) {
    LiveSpan parent = span.parent();
    Owner owner = span.owner;
    if (parent == null) {
      return () -> {};
    }
    parent.children().addCheck(span, endIfDone);
    if (owner != null) {
      owner.addCheck(span, endIfDone);
    }
    return () -> {
      parent.children().removeCheck(span);
      if (owner != null) {
        owner.removeCheck(span);
      }
    };
  }

  /** Returns what starts a span for each subscriber to work that is being assembled now. */
  public static <S extends LiveSpan> Function<Context, S> forEachSubscriber(SpanPlan<S> plan) {
    Context assembly = Context.current();
    return subscriber -> plan.startFor(subscriber, assembly);
  }
}
