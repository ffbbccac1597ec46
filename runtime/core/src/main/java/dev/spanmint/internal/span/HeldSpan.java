package dev.spanmint.internal.span;

import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Context;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The OpenTelemetry span of a provisional span, which a better informed one may take over. It stays
 * open until its adapter releases it, but keeps the time at which its work ended.
 */
public final class HeldSpan implements Span {
  /** A shorter hold is not worth working out the true end. */
  private static final long NOTICEABLE_NANOS = 1_000_000;

  private final Span span;
  private final long startNanos;

  /** Null once the span is no longer on offer. */
  private volatile @Nullable LiveSpan offerer;

  private volatile boolean taken;
  private volatile boolean failed;
  private volatile boolean holdsFailure = true;
  private @Nullable Runnable end;
  private boolean released;

  /** Holds the span of one that has just started, and puts it on offer. */
  public HeldSpan(LiveSpan provisional) {
    span = provisional.otelSpan();
    startNanos = provisional.startNanos;
    if (!provisional.isOver()) {
      offerer = provisional;
      provisional.writeTo(this);
    }
  }

  /** Tells whether a span's is on offer. */
  static boolean isOnOffer(LiveSpan provisional) {
    return provisional.otelSpan() instanceof HeldSpan held && held.offerer == provisional;
  }

  /** Has a span that is on offer give way, and tells whether it did. */
  static boolean take(LiveSpan provisional) {
    HeldSpan held = (HeldSpan) provisional.otelSpan();
    held.withdraw();
    if (!provisional.giveWay()) {
      return false;
    }
    held.taken = true;
    return true;
  }

  public boolean isTaken() {
    return taken;
  }

  public void withdraw() {
    offerer = null;
  }

  public void releaseIfFailed() {
    holdsFailure = false;
  }

  /** Ends the span if its work has ended, and otherwise lets that end it. */
  public void release() {
    withdraw();
    Runnable due;
    synchronized (this) {
      released = true;
      due = end;
    }
    if (due != null) {
      due.run();
    }
  }

  @Override
  public void end() {
    long now = System.nanoTime();
    endOnRelease(
        () -> {
          if (System.nanoTime() - now > NOTICEABLE_NANOS) {
            Ending.endAfter(span, now - startNanos);
          } else {
            span.end();
          }
        });
  }

  @Override
  public void end(long timestamp, TimeUnit unit) {
    endOnRelease(() -> span.end(timestamp, unit));
  }

  private void endOnRelease(Runnable ending) {
    synchronized (this) {
      if (!released && (holdsFailure || !failed)) {
        end = ending;
        return;
      }
    }
    ending.run();
  }

  @Override
  public <T> Span setAttribute(AttributeKey<T> key, @Nullable T value) {
    span.setAttribute(key, value);
    return this;
  }

  @Override
  public Span addEvent(String name, Attributes attributes) {
    span.addEvent(name, attributes);
    return this;
  }

  @Override
  public Span addEvent(String name, Attributes attributes, long timestamp, TimeUnit unit) {
    span.addEvent(name, attributes, timestamp, unit);
    return this;
  }

  @Override
  public Span setStatus(StatusCode code, String description) {
    failed = code == StatusCode.ERROR;
    span.setStatus(code, description);
    return this;
  }

  @Override
  public Span recordException(Throwable exception, Attributes attributes) {
    span.recordException(exception, attributes);
    return this;
  }

  @Override
  public Span updateName(String name) {
    span.updateName(name);
    return this;
  }

  @Override
  public SpanContext getSpanContext() {
    return span.getSpanContext();
  }

  @Override
  public boolean isRecording() {
    return span.isRecording();
  }

  @Override
  public Context storeInContext(Context context) {
    return span.storeInContext(context);
  }

  /** {@link Ending} reads the start from it. */
  @Override
  public String toString() {
    return span.toString();
  }
}
