package dev.spanmint.spi;

import dev.spanmint.Spanmint;
import dev.spanmint.TypedSpan;
import dev.spanmint.internal.content.UriScrubber;
import dev.spanmint.internal.faults.Faults;
import dev.spanmint.internal.foreign.ForeignCall;
import dev.spanmint.internal.span.Failures;
import dev.spanmint.internal.span.Propagation;
import dev.spanmint.internal.span.Recorder;
import dev.spanmint.internal.span.Spans;
import dev.spanmint.internal.span.Turn;
import dev.spanmint.internal.wire.ErrorCodes;
import dev.spanmint.semconv.GenAiAttributes.GenAiProviderNameValues;
import dev.spanmint.semconv.GenAiMetric;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.context.Context;
import org.jspecify.annotations.Nullable;

/** What an adapter needs of a {@link Spanmint} beside its spans. It is thread-safe. */
public final class Adapter {
  private final Recorder recorder;

  private Adapter(Recorder recorder) {
    this.recorder = recorder;
  }

  /** Returns the view of an instance. */
  public static Adapter of(Spanmint spanmint) {
    return new Adapter(Spans.recorderOf(spanmint));
  }

  /** Runs code that only records. A fault in it is logged once, without its message. */
  public void quietly(String activity, Runnable recording) {
    recorder.faults.guard(activity, recording);
  }

  /** Logs that an activity, such as "Reading a reply", has failed, unless it has before. */
  public void report(String activity, Throwable fault) {
    recorder.faults.report(activity, fault);
  }

  /**
   * Logs a warning where Spanmint logs its own. Call it at set-up, not for each call, to say what
   * will go untraced and how to mend that.
   */
  public static void warn(String message) {
    Faults.log(message);
  }

  /**
   * Returns the {@code gen_ai.provider.name} of a server: the one that the application gave to
   * {@code SpanmintBuilder.provider}, or else a well-known host's, or else null.
   *
   * @param port 0 if it is not known
   * @param format what is spoken to it, since one Azure host serves several providers
   */
  public @Nullable String providerAt(@Nullable String host, long port, WireFormat format) {
    String protocol =
        switch (format) {
          case OPENAI_CHAT, OPENAI_RESPONSES, OPENAI_EMBEDDINGS -> GenAiProviderNameValues.OPENAI;
          case ANTHROPIC_MESSAGES -> GenAiProviderNameValues.ANTHROPIC;
          default -> null;
        };
    return recorder.providers.at(host, port, protocol);
  }

  /**
   * Tells whether a span that starts in a context is in a conversation already. A framework's own
   * id must then yield: another conversation would drop the turn's user and its capture setting.
   */
  public boolean isInConversation(Context context) {
    Context actual = Propagation.accept(ForeignCall.restored(context), recorder);
    return Turn.in(actual, recorder).conversation() != null;
  }

  /** Records a duration, if metrics are on. The context gives the exemplar. */
  public void measure(GenAiMetric metric, double seconds, Attributes series, Context context) {
    if (recorder.metrics != null) {
      recorder.metrics.seconds(metric, seconds, series, context);
    }
  }

  /** Describes the span of a protocol's message, whose name is its method and its subject. */
  public ProtocolSpan.Builder message(SpanKind kind, String method, @Nullable String subject) {
    return new ProtocolSpan.Builder(recorder, kind, recorder.names.of(method, subject));
  }

  /** Returns the nearest Spanmint span in a context, unless that has ended. */
  public static @Nullable TypedSpan<?> spanIn(Context context) {
    return Spans.in(context) instanceof TypedSpan<?> span && !span.hasEnded() ? span : null;
  }

  /** Returns the {@code error.type} of an exception, or null if it is a cancellation. */
  public static @Nullable String errorType(Throwable failure) {
    Throwable cause = Failures.unwrap(failure);
    return Failures.isCancellation(cause) ? null : Failures.type(cause);
  }

  /**
   * Returns the {@code error.type} of a server's error code. What does not look like a code gives
   * {@code _OTHER}, since a gateway may write anything there, even the prompt.
   */
  public static String errorTypeOfCode(@Nullable String code) {
    return ErrorCodes.errorType(code);
  }

  /** Returns a URI without the parts that can hold a credential. */
  public static String withoutCredentials(String uri) {
    return UriScrubber.uri(uri);
  }
}
