package dev.spanmint.benchmarks;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.metrics.data.DoublePointData;
import io.opentelemetry.sdk.metrics.data.HistogramPointData;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.metrics.data.PointData;
import io.opentelemetry.sdk.testing.exporter.InMemoryMetricReader;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.lang.management.ManagementFactory;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The comparisons mean something only if the others do the work that Spanmint does. */
class FairnessTest {
  private record Emitted(List<String> tree, List<Attributes> attributes, Set<String> series) {}

  @Test
  void theHandWrittenCodeEmitsTheSameTelemetry() {
    Emitted ours = emittedBy(Tracing.SPANMINT);

    assertThat(ours.tree).hasSize(6);
    assertThat(ours.series).hasSize(9);
    assertThat(emittedBy(Tracing.BY_HAND)).isEqualTo(ours);
  }

  @ParameterizedTest
  @EnumSource(names = {"WITH_SPAN_ASPECT", "OBSERVED"})
  void thePeersEmitAsManySpans(Tracing peer) {
    assertThat(emittedBy(peer).attributes)
        .extracting(attributes -> attributes.get(GEN_AI_OPERATION_NAME))
        .containsExactly("execute_tool", "chat", "chat", "execute_tool", "chat", "invoke_agent");
  }

  @Test
  void withoutAnSdkACallAllocatesNothing() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Assistant assistant = Tracing.SPANMINT.assistant(OpenTelemetry.noop(), true);
    long before = threads.getCurrentThreadAllocatedBytes();

    for (int i = 0; i < 100_000; i++) {
      assistant.ask("c", "q");
    }

    assertThat((threads.getCurrentThreadAllocatedBytes() - before) / 100_000).isZero();
  }

  private static Emitted emittedBy(Tracing tracing) {
    InMemorySpanExporter spans = InMemorySpanExporter.create();
    InMemoryMetricReader metrics = InMemoryMetricReader.create();
    Assistant assistant =
        tracing.assistant(
            OpenTelemetrySdk.builder()
                .setTracerProvider(
                    SdkTracerProvider.builder()
                        .addSpanProcessor(SimpleSpanProcessor.create(spans))
                        .build())
                .setMeterProvider(SdkMeterProvider.builder().registerMetricReader(metrics).build())
                .build(),
            true);

    assistant.weather("Cairo");
    assistant.chat("Sunny?");
    assistant.ask("c", "Sunny?");

    List<SpanData> ended = spans.getFinishedSpanItems();
    List<String> ids = ended.stream().map(SpanData::getSpanId).toList();
    Set<String> series = new HashSet<>();
    for (MetricData metric : metrics.collectAllMetrics()) {
      for (PointData point : metric.getData().getPoints()) {
        Object measured =
            point instanceof HistogramPointData histogram
                ? List.of(histogram.getCount(), histogram.getBoundaries())
                : ((DoublePointData) point).getValue();
        series.add(
            List.of(
                    metric.getName(),
                    metric.getUnit(),
                    point.getAttributes(),
                    measured,
                    !point.getExemplars().isEmpty())
                .toString());
      }
    }
    return new Emitted(
        ended.stream()
            .map(
                span ->
                    span.getName()
                        + " "
                        + span.getKind()
                        + " under "
                        + ids.indexOf(span.getParentSpanId()))
            .toList(),
        ended.stream().map(span -> span.getAttributes().toBuilder().build()).toList(),
        series);
  }
}
