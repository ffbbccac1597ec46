package dev.spanmint.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.Spanmint;
import dev.spanmint.SpanmintBuilder;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.propagation.ContextPropagators;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.logs.SdkLoggerProvider;
import io.opentelemetry.sdk.logs.export.SimpleLogRecordProcessor;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.metrics.data.HistogramPointData;
import io.opentelemetry.sdk.testing.exporter.InMemoryLogRecordExporter;
import io.opentelemetry.sdk.testing.exporter.InMemoryMetricReader;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.assertj.core.groups.Tuple;

/** The real OpenTelemetry SDK, exporting to memory. */
public final class Telemetry {
  private final InMemorySpanExporter spans = InMemorySpanExporter.create();
  private final InMemoryMetricReader metrics = InMemoryMetricReader.create();
  private final InMemoryLogRecordExporter logs = InMemoryLogRecordExporter.create();
  private final OpenTelemetrySdk sdk;

  public Telemetry() {
    this(Sampler.alwaysOn());
  }

  public Telemetry(Sampler sampler) {
    sdk =
        OpenTelemetrySdk.builder()
            .setTracerProvider(
                SdkTracerProvider.builder()
                    .setSampler(sampler)
                    .addSpanProcessor(SimpleSpanProcessor.create(spans))
                    .build())
            .setMeterProvider(SdkMeterProvider.builder().registerMetricReader(metrics).build())
            .setLoggerProvider(
                SdkLoggerProvider.builder()
                    .addLogRecordProcessor(SimpleLogRecordProcessor.create(logs))
                    .build())
            .setPropagators(ContextPropagators.create(W3CTraceContextPropagator.getInstance()))
            .build();
  }

  public static Map<String, Object> attributes(SpanData span) {
    Map<String, Object> byName = new TreeMap<>();
    span.getAttributes().forEach((key, value) -> byName.put(key.getKey(), value));
    return byName;
  }

  /** Picks these attributes of a span. */
  public static Function<SpanData, Tuple> values(String... keys) {
    return span -> new Tuple(Arrays.stream(keys).map(attributes(span)::get).toArray());
  }

  public static Double cost(SpanData span) {
    return (Double) attributes(span).get("spanmint.cost_usd");
  }

  /** Returns the input and output tokens as {@code 512/41}. */
  public static String tokens(SpanData span) {
    Map<String, Object> attributes = attributes(span);
    return attributes.get("gen_ai.usage.input_tokens")
        + "/"
        + attributes.get("gen_ai.usage.output_tokens");
  }

  public OpenTelemetrySdk sdk() {
    return sdk;
  }

  public SpanmintBuilder builder() {
    return Spanmint.builder(sdk)
        .captureContent(false)
        .clock(Clock.fixed(Instant.parse("2026-12-31T00:00:00Z"), ZoneOffset.UTC));
  }

  public List<SpanData> spans() {
    return spans.getFinishedSpanItems();
  }

  /** Waits for this many spans, and expects no more. */
  public List<SpanData> spans(int count) {
    return await(count, () -> {});
  }

  public SpanData onlySpan() {
    return spans(1).get(0);
  }

  public List<SpanData> spansAfterCollection(int count) {
    return await(count, System::gc);
  }

  public List<HistogramPointData> histogram(String name) {
    return metrics.collectAllMetrics().stream()
        .filter(metric -> metric.getName().equals(name))
        .flatMap(metric -> metric.getHistogramData().getPoints().stream())
        .toList();
  }

  /** Returns all that was exported, as text. */
  public String everything() {
    return spans() + "" + metrics.collectAllMetrics() + logs.getFinishedLogRecordItems();
  }

  private List<SpanData> await(int count, Runnable meanwhile) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
    while (spans().size() < count && System.nanoTime() < deadline) {
      meanwhile.run();
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
    }
    assertThat(spans()).hasSize(count);
    return spans();
  }
}
