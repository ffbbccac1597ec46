package dev.spanmint.internal.span;

import static dev.spanmint.semconv.CoreAttributes.EXCEPTION_MESSAGE;
import static dev.spanmint.semconv.CoreAttributes.EXCEPTION_STACKTRACE;
import static dev.spanmint.semconv.CoreAttributes.EXCEPTION_TYPE;
import static java.util.Objects.requireNonNullElse;

import dev.spanmint.internal.content.ContentEncoder;
import dev.spanmint.internal.content.Scrubber;
import dev.spanmint.internal.edition.Edition;
import dev.spanmint.internal.faults.StackTraces;
import dev.spanmint.internal.settings.CaptureMode;
import dev.spanmint.internal.settings.ExceptionSignal;
import dev.spanmint.internal.signals.Events;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.logs.Severity;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Classifies an exception and records it, with its message only where that is allowed. */
public final class Failures {
  private static final int MAX_WRAPPERS = 16;
  private static final String WITHHELD = "<withheld>";
  private static final String KOTLIN_TIMEOUT = "kotlinx.coroutines.TimeoutCancellationException";

  private Failures() {}

  /** Removes the wrappers that say only how an exception travelled. */
  public static Throwable unwrap(Throwable failure) {
    Throwable current = failure;
    for (int i = 0; i < MAX_WRAPPERS && isWrapper(current); i++) {
      Throwable cause = current.getCause();
      if (cause == null) {
        break;
      }
      current = cause;
    }
    return current;
  }

  private static boolean isWrapper(Throwable failure) {
    return failure instanceof CompletionException
        || failure instanceof ExecutionException
        || failure instanceof InvocationTargetException
        || failure instanceof UndeclaredThrowableException;
  }

  /** Kotlin throws a time-out as a cancellation, but it is a failure of the work that it leaves. */
  public static boolean isCancellation(Throwable failure) {
    return failure instanceof InterruptedException
        || (failure instanceof CancellationException
            && !failure.getClass().getName().equals(KOTLIN_TIMEOUT));
  }

  public static String type(Throwable failure) {
    String canonical = failure.getClass().getCanonicalName();
    return canonical != null ? canonical : failure.getClass().getName();
  }

  /** Whether the span's exception messages go anywhere. */
  static boolean recordsMessages(LiveSpan span, CaptureMode capture) {
    Recorder recorder = span.recorder;
    return (recorder.content.exceptionMessages || capture != CaptureMode.NO_CONTENT)
        && (span.otelSpan().isRecording()
            || recorder.exceptionSignal != ExceptionSignal.SPAN_EVENT);
  }

  /** Describes the span's status, and records the exception unless it came from a span below. */
  static void record(LiveSpan span, Throwable failure) {
    span.followSecretsIn(failure);
    LiveSpan above = span.nearestOpen();
    if (above != null) {
      above.children().failedWith(failure);
    }
    Children below = span.children;
    if (below == null || !below.haveFailedWith(failure)) {
      emit(span, failure);
    }
    span.otelSpan().setStatus(StatusCode.ERROR, description(span, failure::getMessage));
  }

  /** Records an exception on another library's span, by the rules of the nearest of ours. */
  public static void recordOn(
      Span foreign, Recorder recorder, @Nullable LiveSpan nearest, Throwable failure) {
    foreign.setStatus(StatusCode.ERROR);
    try {
      if (nearest != null) {
        nearest.followSecretsIn(failure);
      }
      boolean messages = nearest != null && putsMessagesOnSpans(nearest);
      Attributes described = attributes(recorder, messages ? nearest : null, failure);
      foreign.addEvent("exception", described);
      foreign.setStatus(StatusCode.ERROR, requireNonNullElse(described.get(EXCEPTION_MESSAGE), ""));
    } catch (Throwable fault) {
      recorder.faults.report("Recording another library's exception", fault);
    }
  }

  /** Returns the text for the span's status: empty unless messages may go on spans. */
  public static String description(LiveSpan span, Supplier<@Nullable String> source) {
    String message = putsMessagesOnSpans(span) ? source.get() : null;
    return message != null ? recordable(span, message) : "";
  }

  /** Records the exception as an event of the span, as a log record, or as both. */
  private static void emit(LiveSpan span, Throwable failure) {
    Recorder recorder = span.recorder;

    if (recorder.exceptionSignal != ExceptionSignal.LOG && span.otelSpan().isRecording()) {
      span.otelSpan()
          .addEvent(
              "exception", attributes(recorder, putsMessagesOnSpans(span) ? span : null, failure));
    }
    if (recorder.events != null && recorder.exceptionSignal != ExceptionSignal.SPAN_EVENT) {
      String name =
          recorder.edition.has(Edition.Trait.EXCEPTION_EVENT_FOR_EACH_OPERATION)
              ? span.exceptionEvent()
              : Events.CLIENT_EXCEPTION;
      recorder.events.emit(
          name,
          Severity.WARN,
          span.currentContext(),
          attributes(recorder, recordsMessages(span, span.capture()) ? span : null, failure));
    }
  }

  private static boolean putsMessagesOnSpans(LiveSpan span) {
    return span.recorder.content.exceptionMessages || span.capture().onSpans();
  }

  /** Describes an exception, with its messages as the span records them, or none without a span. */
  private static Attributes attributes(
      Recorder recorder, @Nullable LiveSpan span, Throwable failure) {
    StackTraces.Messages messages =
        exception -> {
          String message = span == null ? null : exception.getMessage();
          return (span == null || message == null) ? null : recordable(span, message);
        };
    AttributesBuilder attributes =
        Attributes.builder()
            .put(EXCEPTION_TYPE, type(failure))
            .put(
                EXCEPTION_STACKTRACE,
                StackTraces.render(failure, messages, recorder.content.stackTraceLimit()));
    String message = messages.of(failure);
    if (message != null) {
      attributes.put(EXCEPTION_MESSAGE, message);
    }
    return attributes.build();
  }

  /** Every message that is recorded passes through here. */
  private static String recordable(LiveSpan span, String message) {
    ContentEncoder encoder = span.recorder.content.encoder();
    String start = message.substring(0, (int) Math.min(message.length(), encoder.reach() + 1L));
    if (span.isSecretQuotedIn(start)) {
      return WITHHELD;
    }
    boolean whole = start.length() == message.length();
    return encoder.text(EXCEPTION_MESSAGE.getKey(), Scrubber.text(start, whole)).text();
  }
}
