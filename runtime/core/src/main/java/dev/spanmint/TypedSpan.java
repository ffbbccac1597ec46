package dev.spanmint;

import static dev.spanmint.semconv.CoreAttributes.ERROR_TYPE;

import dev.spanmint.internal.lifetime.Results;
import dev.spanmint.internal.lifetime.SpanLifetime;
import dev.spanmint.internal.lifetime.TracedFutures;
import dev.spanmint.internal.span.Ending;
import dev.spanmint.internal.span.LiveSpan;
import dev.spanmint.internal.span.Recorder;
import dev.spanmint.internal.span.Spans;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * A GenAI span. It ends once: after the first of {@link #end}, {@link #endWith}, {@link #fail} and
 * {@link #cancel}, every method does nothing. No method throws.
 *
 * @param <S> the span's own type
 */
public abstract class TypedSpan<S extends TypedSpan<S>> extends LiveSpan {
  /** Only Spanmint makes spans. */
  protected TypedSpan(Recorder recorder) {
    super(recorder);
  }

  /**
   * Sets any attribute; null leaves it out. A content key obeys the capture setting, the masker and
   * the limits. A key that the editions spell differently takes the emitted edition's spelling.
   * {@code gen_ai.usage.*} is for model calls, where it is priced; other spans drop it.
   */
  public final <T> S set(AttributeKey<T> key, @Nullable T value) {
    setAttribute(key, value);
    return self();
  }

  /** Sets a whole-number attribute. */
  public final S set(AttributeKey<Long> key, long value) {
    return isOver() || (key != null && interceptCount(key.getKey(), value))
        ? self()
        : set(key, Long.valueOf(value));
  }

  /** Marks the span as failed without ending it. The type comes from a small set of codes. */
  public final S error(String type) {
    return set(ERROR_TYPE, type);
  }

  /** As {@link TypedSpanBuilder#redact}, for a value that the work itself comes by. */
  public final S redact(@Nullable Object value) {
    if (!isOver()) {
      noteSecret(value);
    }
    return self();
  }

  /** Tells whether the span is sampled and open. */
  public final boolean isRecording() {
    return otelSpan().isRecording();
  }

  /** Tells whether the span has ended, or is one that records nothing. */
  public final boolean hasEnded() {
    return isOver();
  }

  /** Tells whether content given to this span is used, so that building it is worth the work. */
  public boolean wantsContent() {
    return usesContent();
  }

  /** Returns the context in which this span is current, to pass to other threads. */
  public final Context context() {
    return currentContext();
  }

  /** Makes this span current until the scope is closed, which must happen on the same thread. */
  @SuppressWarnings("MustBeClosedChecker") // The caller closes it.
  public final Scope makeCurrent() {
    return recorder.noop ? Scope.noop() : currentContext().makeCurrent();
  }

  /** Ends the span. */
  public final void end() {
    finish(Ending.completed(), null);
  }

  /**
   * Ends the span with the work's result, which is captured if content is. A {@link
   * CompletionStage} ends it on completion.
   */
  public final void endWith(@Nullable Object result) {
    if (result instanceof CompletionStage<?> stage && !isOver()) {
      TracedFutures.follow(SpanLifetime.of(this), stage);
    } else {
      Spans.complete(this, result);
    }
  }

  /**
   * As {@link #endWith}, and returns what to give the caller. For a pending future that is a
   * stand-in, whose callbacks run after the span has ended.
   */
  public final <T extends @Nullable Object> T follow(T result) {
    return Results.value(this, result);
  }

  /**
   * Ends the span as failed, or as cancelled if the exception is a cancellation or an interrupt.
   */
  public final void fail(Throwable failure) {
    finish(Ending.failed(failure), null);
  }

  /** Ends the span as cancelled, which is no error. */
  public final void cancel() {
    finish(Ending.cancelled(), null);
  }

  /** Takes a count that is set so often that boxing it would show, and tells whether it did. */
  boolean interceptCount(String key, long value) {
    return false;
  }

  @SuppressWarnings("unchecked")
  final S self() {
    return (S) this;
  }
}
