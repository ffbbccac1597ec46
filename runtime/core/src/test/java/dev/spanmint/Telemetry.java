package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOKEN_TYPE;
import static io.opentelemetry.api.common.AttributeKey.stringKey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.internal.signals.NewerApi;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.logs.SdkLoggerProvider;
import io.opentelemetry.sdk.logs.data.LogRecordData;
import io.opentelemetry.sdk.logs.export.SimpleLogRecordProcessor;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.metrics.SdkMeterProviderBuilder;
import io.opentelemetry.sdk.metrics.data.HistogramPointData;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.metrics.data.PointData;
import io.opentelemetry.sdk.testing.exporter.InMemoryLogRecordExporter;
import io.opentelemetry.sdk.testing.exporter.InMemoryMetricReader;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.SdkTracerProviderBuilder;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** The real SDK, exporting to memory, and what Spanmint logs while it is open. */
final class Telemetry implements AutoCloseable {
  private final InMemorySpanExporter spans = InMemorySpanExporter.create();
  private final InMemoryMetricReader metrics = InMemoryMetricReader.create();
  private final InMemoryLogRecordExporter events = InMemoryLogRecordExporter.create();
  private final Logger logger = Logger.getLogger("dev.spanmint");
  private final Handler handler = new Collector();

  final List<String> logged = new CopyOnWriteArrayList<>();

  /** The lines about calls that have no cost, which are not in {@link #logged}. */
  final List<String> advice = new CopyOnWriteArrayList<>();

  final OpenTelemetrySdk sdk;

  Telemetry() {
    this(tracing -> {});
  }

  Telemetry(Consumer<SdkTracerProviderBuilder> settings) {
    this(settings, SdkMeterProvider.builder());
  }

  Telemetry(Consumer<SdkTracerProviderBuilder> settings, SdkMeterProviderBuilder meters) {
    SdkTracerProviderBuilder tracing =
        SdkTracerProvider.builder().addSpanProcessor(SimpleSpanProcessor.create(spans));
    settings.accept(tracing);
    sdk =
        OpenTelemetrySdk.builder()
            .setTracerProvider(tracing.build())
            .setMeterProvider(meters.registerMetricReader(metrics).build())
            .setLoggerProvider(
                SdkLoggerProvider.builder()
                    .addLogRecordProcessor(SimpleLogRecordProcessor.create(events))
                    .build())
            .build();
    logger.setUseParentHandlers(false);
    logger.addHandler(handler);
  }

  Spanmint spanmint() {
    return spanmint(settings -> {});
  }

  /** Prices acme's model {@code m} at $1 and $2 a million, and ignores the real environment. */
  Spanmint spanmint(Consumer<SpanmintBuilder> settings) {
    SpanmintBuilder builder =
        Spanmint.builder(sdk).price("acme", "m", ModelPrice.perMillionTokens(1, 2));
    settings.accept(builder);
    return builder.build(Map.of(), new Properties());
  }

  List<SpanData> spans() {
    return spans.getFinishedSpanItems();
  }

  void forgetSpans() {
    spans.reset();
  }

  List<SpanData> spans(String name) {
    return spans().stream().filter(span -> span.getName().equals(name)).toList();
  }

  SpanData span(String name) {
    assertThat(spans().stream().map(SpanData::getName)).containsOnlyOnce(name);
    return spans(name).get(0);
  }

  Map<String, Object> attributes(String spanName) {
    return byName(span(spanName).getAttributes());
  }

  SpanData awaitCollected(String name) throws InterruptedException {
    for (int i = 0; i < 600 && spans(name).isEmpty(); i++) {
      System.gc();
      Thread.sleep(50);
    }
    return span(name);
  }

  Collection<MetricData> metrics() {
    return metrics.collectAllMetrics();
  }

  List<PointData> points(String metric) {
    return metrics().stream()
        .filter(data -> data.getName().equals(metric))
        .<PointData>flatMap(data -> data.getData().getPoints().stream())
        .toList();
  }

  long samples(String histogram) {
    return points(histogram).stream()
        .mapToLong(point -> ((HistogramPointData) point).getCount())
        .sum();
  }

  double tokens(String type) {
    return points("gen_ai.client.token.usage").stream()
        .filter(point -> type.equals(point.getAttributes().get(GEN_AI_TOKEN_TYPE)))
        .mapToDouble(point -> ((HistogramPointData) point).getSum())
        .sum();
  }

  List<LogRecordData> events() {
    return events.getFinishedLogRecordItems();
  }

  List<LogRecordData> events(String name) {
    return events().stream()
        .filter(
            event ->
                name.equals(
                    NewerApi.EVENT_NAMES
                        ? event.getEventName()
                        : event.getAttributes().get(stringKey("event.name"))))
        .toList();
  }

  String everything() {
    return "" + spans() + metrics() + events() + logged + advice;
  }

  static Map<String, Object> byName(Attributes attributes) {
    Map<String, Object> byName = new TreeMap<>();
    attributes.forEach((key, value) -> byName.put(key.getKey(), value));
    return byName;
  }

  @Override
  public void close() {
    logger.removeHandler(handler);
    logger.setUseParentHandlers(true);
    sdk.close();
  }

  private final class Collector extends Handler {
    @Override
    public void publish(LogRecord record) {
      if (record.getMessage().startsWith("A call to")) {
        advice.add(record.getMessage());
      } else {
        logged.add(new SimpleFormatter().format(record));
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
