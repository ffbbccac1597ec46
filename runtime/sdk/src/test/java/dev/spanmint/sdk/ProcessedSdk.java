package dev.spanmint.sdk;

import static dev.spanmint.semconv.SpanmintAttributes.COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_INPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_OUTPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_PARTIAL;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_UNPRICED_CALLS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.spanmint.Spanmint;
import dev.spanmint.SpanmintBuilder;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.metrics.data.DoublePointData;
import io.opentelemetry.sdk.metrics.data.HistogramPointData;
import io.opentelemetry.sdk.metrics.data.LongPointData;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.testing.exporter.InMemoryMetricReader;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.SdkTracerProviderBuilder;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A real SDK with the processor, and what it has exported. */
final class ProcessedSdk {
  final InMemorySpanExporter exporter = InMemorySpanExporter.create();
  final OpenTelemetrySdk openTelemetry;
  final Spanmint spanmint;
  private final InMemoryMetricReader metrics = InMemoryMetricReader.create();
  private final Map<String, CompletableFuture<Void>> ended = new ConcurrentHashMap<>();

  ProcessedSdk() {
    this(SdkTracerProvider.builder().addSpanProcessor(SpanmintSpanProcessor.create()));
  }

  ProcessedSdk(SdkTracerProviderBuilder tracing) {
    openTelemetry =
        OpenTelemetrySdk.builder()
            .setTracerProvider(
                tracing
                    .addSpanProcessor(
                        SimpleSpanProcessor.create(SpanExporter.composite(exporter, new Signal())))
                    .build())
            .setMeterProvider(SdkMeterProvider.builder().registerMetricReader(metrics).build())
            .build();
    spanmint = builder().build();
  }

  SpanmintBuilder builder() {
    return Spanmint.builder(openTelemetry)
        .clock(Clock.fixed(Instant.parse("2026-12-31T12:00:00Z"), ZoneOffset.UTC));
  }

  void inAgent(Runnable work) {
    spanmint.agent("helper").conversation("c-1").user("u-7").run(agent -> work.run());
  }

  CompletableFuture<Void> whenEnded(String name) {
    return ended.computeIfAbsent(name, any -> new CompletableFuture<>());
  }

  private final class Signal implements SpanExporter {
    @Override
    public CompletableResultCode export(Collection<SpanData> spans) {
      spans.forEach(span -> whenEnded(span.getName()).complete(null));
      return CompletableResultCode.ofSuccess();
    }

    @Override
    public CompletableResultCode flush() {
      return CompletableResultCode.ofSuccess();
    }

    @Override
    public CompletableResultCode shutdown() {
      return CompletableResultCode.ofSuccess();
    }
  }

  Attributes span(String name) {
    List<SpanData> named =
        exporter.getFinishedSpanItems().stream().filter(s -> s.getName().equals(name)).toList();
    assertThat(named).as(name).hasSize(1);
    return named.get(0).getAttributes();
  }

  Attributes agent() {
    return span("invoke_agent helper");
  }

  <T> List<T> onAllSpans(AttributeKey<T> key) {
    return exporter.getFinishedSpanItems().stream()
        .map(span -> span.getAttributes().get(key))
        .filter(Objects::nonNull)
        .toList();
  }

  Stream<DoublePointData> costSeries() {
    return metric("spanmint.client.cost")
        .flatMap(metric -> metric.getDoubleSumData().getPoints().stream());
  }

  double costCounter() {
    return costSeries().mapToDouble(DoublePointData::getValue).sum();
  }

  long unpricedCounter() {
    return metric("spanmint.client.unpriced_calls")
        .flatMap(metric -> metric.getLongSumData().getPoints().stream())
        .mapToLong(LongPointData::getValue)
        .sum();
  }

  double tokenHistogram() {
    return metric("gen_ai.client.token.usage")
        .flatMap(metric -> metric.getHistogramData().getPoints().stream())
        .mapToDouble(HistogramPointData::getSum)
        .sum();
  }

  private Stream<MetricData> metric(String name) {
    return metrics.collectAllMetrics().stream().filter(metric -> metric.getName().equals(name));
  }

  /** The agent's totals, the cost counter and the costs on spans must all agree. */
  void assertCounted(long input, long output, double dollars) {
    assertTokens(input, output);
    assertThat(agent().get(TOTAL_UNPRICED_CALLS)).isNull();
    assertThat(agent().get(TOTAL_COST_USD)).isCloseTo(dollars, within(1e-12));
    assertThat(costCounter()).isCloseTo(dollars, within(1e-12));
    assertThat(onAllSpans(COST_USD).stream().mapToDouble(cost -> cost).sum())
        .isCloseTo(dollars, within(1e-12));
  }

  void assertOneUnpriced(Long input, Long output) {
    assertTokens(input, output);
    assertThat(agent().get(TOTAL_UNPRICED_CALLS)).isEqualTo(1);
    assertThat(agent().get(TOTAL_COST_USD)).isNull();
    assertThat(agent().get(TOTAL_PARTIAL)).isTrue();
    assertThat(costCounter()).isZero();
  }

  void assertTokens(Long input, Long output) {
    assertThat(agent().get(TOTAL_INPUT_TOKENS)).isEqualTo(input);
    assertThat(agent().get(TOTAL_OUTPUT_TOKENS)).isEqualTo(output);
  }
}
