package dev.spanmint.sdk;

import static java.util.Objects.requireNonNull;

import dev.spanmint.sdk.internal.AdkDialect;
import dev.spanmint.sdk.internal.Dialects;
import dev.spanmint.spi.ForeignSpans;
import dev.spanmint.spi.extension.SpanDialect;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.trace.ReadWriteSpan;
import io.opentelemetry.sdk.trace.ReadableSpan;
import io.opentelemetry.sdk.trace.SpanProcessor;
import io.opentelemetry.sdk.trace.internal.ExtendedSpanProcessor;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import java.util.List;

/**
 * Brings in the GenAI spans that other libraries start inside a Spanmint scope or span. They get
 * its conversation and user ids, and their usage is priced and added to the totals and the cost
 * counter. Nested spans for one call count once.
 *
 * <pre>{@code
 * SdkTracerProvider.builder().addSpanProcessor(SpanmintSpanProcessor.create())
 * }</pre>
 *
 * <p>Retired keys such as {@code gen_ai.system}, counts given as text, and attributes set only at a
 * span's end are all read. Token and duration metrics are left to the library that made the span.
 *
 * <p>A call is unpriced if it has no usage, an input count of 0, or cache counts under keys that
 * the conventions lack. So is usage on an agent's span, which is a sum, and a call to {@code
 * gpt-oss} with no known host, since anyone can serve that model.
 *
 * <p>Spring AI ends a stream's span just after its last element, so an agent that returns at once
 * may have partial totals. The cost counter still gets the call. Inside another Micrometer
 * observation, Micrometer makes its spans children of that one, but ids and totals still follow the
 * agent.
 */
public final class SpanmintSpanProcessor {
  /** The SDK's name for a span that has none yet, as Micrometer's have until they end. */
  private static final String UNNAMED = "<unspecified span name>";

  private SpanmintSpanProcessor() {}

  /**
   * Returns the processor. One serves every {@code Spanmint} that uses the SDK. It also reads any
   * {@link SpanDialect} that is a service.
   */
  public static SpanProcessor create() {
    return new Processor();
  }

  /**
   * Returns a sampler that exports what {@code sampler} does, but has the spans that it drops
   * inside a Spanmint scope or span recorded. The SDK shows a processor only recorded spans, so
   * without this the cost counter misses other libraries' calls in unsampled traces.
   */
  public static Sampler recordingUnsampled(Sampler sampler) {
    return new RecordingSampler(requireNonNull(sampler, "sampler"));
  }

  static boolean isFromMicrometer(String spanName) {
    return spanName.equals(UNNAMED);
  }

  /**
   * Some spans get their GenAI attributes only as they end. Only {@code ExtendedSpanProcessor} can
   * still write to them then.
   */
  private static final class Processor implements ExtendedSpanProcessor {
    private final List<SpanDialect> dialects = Dialects.all();

    @Override
    public void onStart(Context parent, ReadWriteSpan span) {
      String scope = span.getInstrumentationScopeInfo().getName();
      ForeignSpans.Library library =
          new ForeignSpans.Library(scope, isFromMicrometer(span.getName()), dialects);
      ForeignSpans.start(parent, span, library, () -> AdkDialect.atStart(span));
    }

    @Override
    public void onEnding(ReadWriteSpan span) {
      ForeignSpans.end(span, span::getAttributes);
    }

    /** Still counts the call when a processor that wraps this one does not pass on onEnding. */
    @Override
    public void onEnd(ReadableSpan span) {
      ForeignSpans.end(Span.wrap(span.getSpanContext()), span::getAttributes);
    }

    @Override
    public boolean isStartRequired() {
      return true;
    }

    @Override
    public boolean isOnEndingRequired() {
      return true;
    }

    @Override
    public boolean isEndRequired() {
      return true;
    }

    @Override
    public String toString() {
      return "SpanmintSpanProcessor";
    }
  }
}
