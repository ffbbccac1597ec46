package dev.spanmint.testing;

import dev.spanmint.Spanmint;
import dev.spanmint.SpanmintBuilder;
import dev.spanmint.sdk.SpanmintSpanProcessor;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.baggage.propagation.W3CBaggagePropagator;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.propagation.ContextPropagators;
import io.opentelemetry.context.propagation.TextMapPropagator;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Keeps the turns of the code under test in memory. A turn is a trace that has a GenAI span.
 *
 * <pre>{@code
 * TraceRecorder recorder = TraceRecorder.create();
 * new TracedWeatherAgent(recorder.spanmint(), claude).ask("c-1", "Rain in Cairo?");
 * assertThat(recorder.lastTurn()).calledTool("get_weather").costsLessThan(0.01).hasNoErrors();
 * }</pre>
 *
 * <p>It is thread-safe, shares nothing with other recorders, and needs no closing.
 */
public final class TraceRecorder {
  private final Traces traces;
  private final Supplier<Spanmint> spanmint;
  private final Duration timeout;

  TraceRecorder(Traces traces, Supplier<Spanmint> spanmint) {
    this(traces, spanmint, Duration.ofSeconds(10));
  }

  private TraceRecorder(Traces traces, Supplier<Spanmint> spanmint, Duration timeout) {
    this.traces = traces;
    this.spanmint = spanmint;
    this.timeout = timeout;
  }

  /** Returns a recorder that captures content, so that tools' arguments can be checked. */
  public static TraceRecorder create() {
    return create(settings -> {});
  }

  /** As {@link #create()}, and then applies your own settings, such as prices. */
  public static TraceRecorder create(Consumer<SpanmintBuilder> settings) {
    Traces traces = new Traces();
    OpenTelemetry sdk =
        OpenTelemetrySdk.builder()
            .setTracerProvider(
                SdkTracerProvider.builder()
                    .setSampler(Sampler.alwaysOn())
                    .addSpanProcessor(SpanmintSpanProcessor.create())
                    .addSpanProcessor(traces)
                    .build())
            .setPropagators(
                ContextPropagators.create(
                    TextMapPropagator.composite(
                        W3CTraceContextPropagator.getInstance(),
                        W3CBaggagePropagator.getInstance())))
            .build();
    SpanmintBuilder builder = Spanmint.builder(sdk).captureContent(true);
    settings.accept(builder);
    Spanmint spanmint = builder.build();
    return new TraceRecorder(traces, () -> spanmint);
  }

  /** Returns the instance to give to the code under test. */
  public Spanmint spanmint() {
    return spanmint.get();
  }

  /** Returns the {@code OpenTelemetry} to give to other libraries whose spans belong in a turn. */
  public OpenTelemetry openTelemetry() {
    return spanmint().openTelemetry();
  }

  /** Returns a view of the same recording that waits this long, rather than ten seconds. */
  public TraceRecorder withTimeout(Duration timeout) {
    if (timeout.isNegative()) {
      throw new IllegalArgumentException("The timeout is negative: " + timeout);
    }
    return new TraceRecorder(traces, spanmint, timeout);
  }

  /**
   * Returns the turn that started last. It waits for there to be one, and for all its spans that
   * have started to end, even those that outlive the root.
   *
   * @throws AssertionError if time runs out, naming the spans that are still open
   */
  public RecordedTurn lastTurn() {
    return traces.awaitLast(timeout);
  }

  /** Returns the turns so far, in the order that they started, once they have ended. */
  public List<RecordedTurn> turns() {
    return awaitTurns(0);
  }

  /** As {@link #turns()}, but waits for at least this many: for work that may not have started. */
  public List<RecordedTurn> awaitTurns(int count) {
    if (count < 0) {
      throw new IllegalArgumentException("The number of turns is negative: " + count);
    }
    return traces.awaitAll(count, timeout);
  }

  /** Forgets the turns so far, and ignores what is still to come of them. */
  public void reset() {
    traces.reset();
  }
}
