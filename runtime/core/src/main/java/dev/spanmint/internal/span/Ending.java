package dev.spanmint.internal.span;

import static dev.spanmint.semconv.SpanmintAttributes.ABANDONED;
import static dev.spanmint.semconv.SpanmintAttributes.CANCELLED;

import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.Span;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a span's work ended.
 *
 * @param lastActiveNanos when abandoned work last did anything
 */
public record Ending(How how, @Nullable Throwable failure, long lastActiveNanos) {
  enum How {
    RETURNED,
    THREW,
    WAS_CANCELLED,
    WAS_ABANDONED
  }

  private static final Ending CANCELLATION = new Ending(How.WAS_CANCELLED, null, 0);
  private static final Ending COMPLETION = new Ending(How.RETURNED, null, 0);

  public static Ending completed() {
    return COMPLETION;
  }

  public static Ending cancelled() {
    return CANCELLATION;
  }

  public static Ending failed(Throwable failure) {
    return new Ending(How.THREW, failure, 0);
  }

  public static Ending abandoned(long lastActiveNanos) {
    return new Ending(How.WAS_ABANDONED, null, lastActiveNanos);
  }

  /** Returns this ending with its exception unwrapped, or a cancellation if that is what it is. */
  Ending classified() {
    if (failure == null) {
      return this;
    }
    Throwable cause = Failures.unwrap(failure);
    return Failures.isCancellation(cause) ? CANCELLATION : failed(cause);
  }

  public boolean returned() {
    return how == How.RETURNED;
  }

  long nanoTime() {
    return how == How.WAS_ABANDONED ? lastActiveNanos : System.nanoTime();
  }

  /** Returns the attribute that marks this kind of ending, if one does. */
  @Nullable AttributeKey<Boolean> flag() {
    return how == How.WAS_CANCELLED ? CANCELLED : how == How.WAS_ABANDONED ? ABANDONED : null;
  }

  void end(Span span, long startNanos) {
    if (how == How.WAS_ABANDONED) {
      endAfter(span, lastActiveNanos - startNanos);
    } else {
      span.end();
    }
  }

  /** Ends a span whose work ended some time ago. */
  static void endAfter(Span span, long nanos) {
    long start = startEpochNanos(span);
    if (start >= 0) {
      span.end(start + Math.max(0, nanos), TimeUnit.NANOSECONDS);
    } else {
      span.end();
    }
  }

  /**
   * The SDK has a clock of its own, which the API cannot read. But its spans describe themselves.
   */
  private static long startEpochNanos(Span span) {
    Matcher described = Pattern.compile("startEpochNanos=(\\d{1,19}),").matcher(span.toString());
    long last = -1;
    while (described.find()) {
      last = Long.parseUnsignedLong(described.group(1));
    }
    return last;
  }
}
