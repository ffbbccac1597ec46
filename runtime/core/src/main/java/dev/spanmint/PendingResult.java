package dev.spanmint;

import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Ends a span when its future completes, or as abandoned if nothing is left that could. */
final class PendingResult {
  private final TypedSpan<?> span;
  // A span lets go of its ancestors as it ends.
  private final @Nullable TypedSpan<?> parent;
  private final @Nullable TypedSpan<?> owner;
  private final WeakReference<CompletionStage<?>> stage;
  private final long returnedNanos = System.nanoTime();
  private Cleaner.@Nullable Cleanable watch;

  private PendingResult(TypedSpan<?> span, CompletionStage<?> stage) {
    this.span = span;
    parent = span.parent;
    owner = span.owner;
    this.stage = new WeakReference<>(stage);
  }

  static void follow(TypedSpan<?> span, CompletionStage<?> stage) {
    try {
      PendingResult pending = new PendingResult(span, stage);
      // Only the stage, or whatever it delegates to, holds this callback.
      BiConsumer<@Nullable Object, @Nullable Throwable> callback = pending::completed;
      stage.whenComplete(callback);
      pending.await(callback);
    } catch (Throwable fault) {
      span.recorder.faults.report("Following a future", fault);
      span.end();
    }
  }

  /** A stage that is done runs a new callback at once. Not every stage can be asked instead. */
  void endIfDone() {
    CompletionStage<?> followed = stage.get();
    try {
      if (followed != null) {
        followed.whenComplete(this::completed);
      }
    } catch (Throwable fault) {
      span.recorder.faults.report("Following a future", fault);
    }
  }

  private synchronized void await(Object callback) {
    if (!span.hasEnded()) {
      watch = Abandonment.watch(callback, () -> settle(Ending.abandoned(returnedNanos)));
      tellAncestors(Children::add);
    }
  }

  private void completed(@Nullable Object value, @Nullable Throwable failure) {
    settle(failure == null ? Ending.completed(value) : Ending.failed(failure));
  }

  /** Synchronized, so that a parent that asks waits until this span has been counted. */
  private synchronized void settle(Ending ending) {
    span.finish(ending);
    Cleaner.Cleanable finished = watch;
    if (finished != null) {
      watch = null;
      tellAncestors(Children::remove);
      finished.clean();
    }
  }

  private void tellAncestors(BiConsumer<Children, PendingResult> news) {
    if (parent != null) {
      news.accept(parent.children(), this);
    }
    if (owner != null) {
      news.accept(owner.children(), this);
    }
  }
}
