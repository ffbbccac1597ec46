package dev.spanmint.internal.lifetime;

import static java.util.Objects.requireNonNullElse;

import dev.spanmint.internal.span.Ending;
import dev.spanmint.internal.span.LiveSpan;
import dev.spanmint.internal.span.Spans;
import dev.spanmint.spi.extension.Lifetime;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The one way in which a span follows a lazy result. The other classes here bind types to it. */
public final class SpanLifetime implements Lifetime {
  private final Progress progress;
  private final Abandonment watch;

  private SpanLifetime(Progress progress) {
    this.progress = progress;
    watch =
        Abandonment.watch(
            this, () -> progress.end(Ending.abandoned(progress.lastActiveNanos), null));
  }

  public static SpanLifetime of(LiveSpan span) {
    return of(span, () -> {});
  }

  public static SpanLifetime of(LiveSpan span, Runnable beforeEnd) {
    return new SpanLifetime(new Progress(span, beforeEnd));
  }

  @Override
  public Context context() {
    return Spans.contextOf(progress.span);
  }

  @Override
  public Scope producing() {
    touch();
    return Spans.enter(progress.span);
  }

  @Override
  public void touch() {
    progress.lastActiveNanos = System.nanoTime();
  }

  @Override
  public void element(@Nullable Object element) {
    touch();
    Spans.element(progress.span, element);
  }

  @Override
  public void complete() {
    complete(null);
  }

  @Override
  public void complete(@Nullable Object value) {
    end(Ending.completed(), value);
  }

  @Override
  public void fail(Throwable failure) {
    end(Ending.failed(failure), null);
  }

  @Override
  public void failLike(Throwable copy) {
    Spans.failedLike(progress.span, copy);
    fail(copy);
  }

  @Override
  public void cancel() {
    end(Ending.cancelled(), null);
  }

  @Override
  public void abandon() {
    end(Ending.abandoned(progress.lastActiveNanos), null);
  }

  @Override
  public void release() {
    progress.ended.set(true);
    stopWatching();
  }

  @Override
  public void quietly(Runnable recording) {
    progress.quietly(recording);
  }

  boolean hasEnded() {
    return Spans.hasEnded(progress.span);
  }

  void report(Throwable fault) {
    Spans.recorderOf(progress.span).faults.report(Progress.ACTIVITY, fault);
  }

  /**
   * Has the spans above run a check if they are about to end first. That is the chance to end work
   * that is over, but whose callback has yet to hear. The result must hold the check, as it does
   * this.
   */
  void checkBeforeParentEnds(Runnable endIfDone) {
    if (!hasEnded()) {
      progress.addCheck(new WeakReference<>(endIfDone));
    }
  }

  private void end(Ending ending, @Nullable Object result) {
    stopWatching();
    progress.end(ending, result);
  }

  private void stopWatching() {
    try {
      watch.forget();
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /** What outlives the lifetime. */
  private static final class Progress {
    static final String ACTIVITY = "Following a result";

    final LiveSpan span;
    volatile long lastActiveNanos = System.nanoTime();
    private final Runnable beforeEnd;
    private final AtomicBoolean ended = new AtomicBoolean();
    private volatile Runnable removeCheck = () -> {};

    Progress(LiveSpan span, Runnable beforeEnd) {
      this.span = span;
      this.beforeEnd = beforeEnd;
    }

    void addCheck(Reference<Runnable> check) {
      removeCheck =
          Spans.checkBeforeParentEnds(span, () -> requireNonNullElse(check.get(), () -> {}).run());
      if (ended.get()) {
        removeCheck.run();
      }
    }

    void end(Ending ending, @Nullable Object result) {
      if (ended.compareAndSet(false, true)) {
        quietly(beforeEnd);
        Spans.finish(span, ending, result);
        removeCheck.run();
      }
    }

    void quietly(Runnable recording) {
      Spans.recorderOf(span).faults.guard(ACTIVITY, recording);
    }
  }
}
