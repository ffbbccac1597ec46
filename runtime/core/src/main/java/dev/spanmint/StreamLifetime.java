package dev.spanmint;

import io.opentelemetry.context.Scope;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Ties a span to a lazy result, for integrations. The object that the caller gets must hold this:
 * if it becomes unreachable with the span still open, the span ends as abandoned, at the time of
 * its last activity. The first way of ending counts, and no method throws.
 */
public final class StreamLifetime {
  private final Progress progress;
  private final Cleaner.Cleanable watch;

  private StreamLifetime(Progress progress) {
    this.progress = progress;
    watch = Abandonment.watch(this, () -> progress.end(Ending.abandoned(progress.lastActiveNanos)));
  }

  /** Takes charge of ending the span. */
  public static StreamLifetime of(TypedSpan<?> span) {
    return of(span, () -> {});
  }

  /**
   * Takes charge of ending the span.
   *
   * @param beforeEnd puts what was gathered so far on the span, however it ends. It must not refer
   *     to the lifetime, or to anything that holds it.
   */
  public static StreamLifetime of(TypedSpan<?> span, Runnable beforeEnd) {
    return new StreamLifetime(new Progress(span, beforeEnd));
  }

  /** Makes the span current while an element is produced. */
  public Scope producing() {
    touch();
    return progress.span.makeCurrent();
  }

  /** Notes activity that has nothing to record. */
  public void touch() {
    progress.lastActiveNanos = System.nanoTime();
  }

  /** Takes an element, for captured content and for attributes that are read off results. */
  public void element(@Nullable Object element) {
    touch();
    progress.span.element(element);
  }

  /** Ends the span, since the elements are exhausted. */
  public void complete() {
    end(Ending.completed(null));
  }

  /** Ends the span, since producing an element failed. */
  public void fail(Throwable failure) {
    end(Ending.failed(failure));
  }

  /**
   * Ends the span with a copy of an exception that a client keeps to itself. The span above takes
   * an exception of the same class for the original, and does not record it again.
   */
  public void failLike(Throwable copy) {
    TypedSpan<?> above = Ancestors.nearestOpen(progress.span);
    if (above != null) {
      above.children().failedLike(copy);
    }
    fail(copy);
  }

  /** Ends the span as cancelled, since the consumer stopped early. */
  public void cancel() {
    end(Ending.CANCELLATION);
  }

  /** Ends the span as abandoned, for a client that notices that before this is collected. */
  public void abandon() {
    end(Ending.abandoned(progress.lastActiveNanos));
  }

  /** Runs code that only records. A fault in it is logged once and goes no further. */
  public void quietly(Runnable recording) {
    try {
      recording.run();
    } catch (Throwable fault) {
      progress.span.recorder.faults.report("Reading a client's request or reply", fault);
    }
  }

  /** Gives up the charge without ending the span, for a caller that goes on to end it itself. */
  public void release() {
    try {
      progress.ended.set(true);
      watch.clean();
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  private void end(Ending ending) {
    try {
      progress.end(ending);
      watch.clean();
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /** What outlives the lifetime. */
  private static final class Progress {
    final TypedSpan<?> span;
    volatile long lastActiveNanos = System.nanoTime();
    private final Runnable beforeEnd;
    private final AtomicBoolean ended = new AtomicBoolean();

    Progress(TypedSpan<?> span, Runnable beforeEnd) {
      this.span = span;
      this.beforeEnd = beforeEnd;
    }

    void end(Ending ending) {
      if (ended.compareAndSet(false, true)) {
        try {
          beforeEnd.run();
        } catch (Throwable fault) {
          span.recorder.faults.report("Recording a stream", fault);
        }
        span.finish(ending);
      }
    }
  }
}
