package dev.spanmint.springboot.metrics;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.Conventions;
import dev.spanmint.Spanmint;
import dev.spanmint.TypedSpan;
import dev.spanmint.fixtures.Telemetry;
import dev.spanmint.fixtures.Warnings;
import dev.spanmint.semconv.GenAiMetric;
import dev.spanmint.spi.Adapter;
import dev.spanmint.springboot.SpanmintAutoConfiguration;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.distribution.CountAtBucket;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.metrics.data.DoublePointData;
import io.opentelemetry.sdk.metrics.data.HistogramPointData;
import io.opentelemetry.sdk.metrics.data.LongPointData;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.metrics.data.PointData;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;

class MicrometerMetricsTest {
  private static final String COST = "spanmint.client.cost";

  private final MeterRegistry registry = new SimpleMeterRegistry();
  private final OpenTelemetry withoutMetrics = OpenTelemetrySdk.builder().build();
  private final OpenTelemetry bridged = MicrometerMetrics.of(registry).addTo(withoutMetrics);
  private final ApplicationContextRunner runner =
      new ApplicationContextRunner()
          .withConfiguration(
              AutoConfigurations.of(
                  SpanmintAutoConfiguration.class, MetricsAutoConfiguration.class))
          .withBean(OpenTelemetry.class, () -> withoutMetrics);

  private record Series(String name, Map<String, String> tags) {}

  @ParameterizedTest
  @EnumSource
  void registryGetsWhatTheSdkWould(Conventions edition) {
    Telemetry telemetry = new Telemetry();
    useEverything(telemetry.builder().conventions(edition).build());
    useEverything(Spanmint.builder(bridged).conventions(edition).build());

    Map<Series, Object> expected = new HashMap<>();
    for (MetricData metric : telemetry.metrics()) {
      for (PointData point : metric.getData().getPoints()) {
        Map<String, String> tags = new HashMap<>();
        point.getAttributes().forEach((key, value) -> tags.put(key.getKey(), value.toString()));
        String name = metric.getName().replace("gen_ai.client.token.", "spanmint.client.token.");
        expected.put(new Series(name, tags), figures(point, metric.getUnit()));
      }
    }
    assertThat(expected).hasSizeGreaterThan(15);
    assertThat(
            registry.getMeters().stream()
                .filter(meter -> meter.getId().syntheticAssociation() == null)
                .collect(toMap(MicrometerMetricsTest::series, MicrometerMetricsTest::figures)))
        .isEqualTo(expected);
  }

  @Test
  void fractionOfASecondFallsInItsOwnBucket() {
    GenAiMetric metric = GenAiMetric.MCP_CLIENT_OPERATION_DURATION;
    Adapter.of(Spanmint.create(bridged)).measure(metric, 0.03, Attributes.empty(), Context.root());

    assertThat(registry.get(metric.metricName()).timer().takeSnapshot().histogramCounts())
        .extracting(CountAtBucket::count)
        .startsWith(0.0, 0.0, 1.0, 1.0);
  }

  @Test
  void seriesAreBoundedAndTheirSumIsExact() {
    Spanmint spanmint = Spanmint.create(bridged);
    int models = MeterFamily.MAX_SERIES + 500;
    Attributes none = Attributes.empty();
    var cost = bridged.getMeter("dev.spanmint").counterBuilder(COST).ofDoubles().build();

    IntStream.range(0, models)
        .forEach(i -> cost.add(1, none.toBuilder().put("gen_ai.request.model", "m" + i).build()));
    spend(spanmint);

    assertThat(registry.get(COST).counters()).hasSize(MeterFamily.MAX_SERIES);
    assertThat(registry.get(COST).counters().stream().mapToDouble(Counter::count).sum())
        .isEqualTo(models + 0.25);
    assertThat(registry.get(COST).tag("gen_ai.request.model", "_other").counter().count())
        .isEqualTo(501.25);
  }

  @Test
  void sdkWithAReaderKeepsTheMetrics() {
    OpenTelemetry sdk = new Telemetry().sdk();

    assertThat(MicrometerMetrics.of(registry).addTo(sdk)).isSameAs(sdk);
  }

  @Test
  void sdksLimitsCanStillBeRead() {
    assertThat(bridged.toString()).contains("maxAttributeValueLength=");
  }

  @Test
  void callsAtStartUpAndShutdownCountThoughTheRegistryNeedsSpanmint() {
    class Wiring {
      @Bean
      MeterRegistry registry(Spanmint unused) {
        return registry;
      }

      @Bean
      DisposableBean ingestion(Spanmint spanmint) {
        spend(spanmint);
        return () -> spend(spanmint);
      }
    }

    runner.withBean(Wiring.class, Wiring::new).run(context -> assertThat(context).hasNotFailed());

    assertThat(registry.get(COST).counter().count()).isEqualTo(0.5);
  }

  @Test
  void applicationsOwnSpanmintCanHaveThem() {
    class Own {
      @Bean
      Spanmint mine(OpenTelemetry openTelemetry, MicrometerMetrics metrics) {
        return Spanmint.create(metrics.addTo(openTelemetry));
      }
    }

    runner
        .withBean(MeterRegistry.class, () -> registry)
        .withBean(Own.class, Own::new)
        .run(context -> spend(context.getBean("mine", Spanmint.class)));

    assertThat(registry.get(COST).counter().count()).isEqualTo(0.25);
  }

  @Test
  void propertyTurnsThemOff() {
    runner
        .withBean(MeterRegistry.class, () -> registry)
        .withPropertyValues("spanmint.metrics=false")
        .run(context -> spend(context.getBean(Spanmint.class)));

    assertThat(registry.getMeters()).isEmpty();
  }

  @Test
  void noRegistryIsNoFault() {
    assertThat(Warnings.during(() -> runner.run(context -> spend(context.getBean(Spanmint.class)))))
        .isEmpty();
  }

  private static void spend(Spanmint spanmint) {
    spanmint.chat("acme", "m").run(chat -> chat.costUsd(0.25));
  }

  private static void useEverything(Spanmint spanmint) {
    for (String error : new String[] {null, "timeout"}) {
      spanmint
          .agent("planner")
          .model("m")
          .run(
              agent -> {
                spanmint
                    .chat("openai", "gpt-5")
                    .server("api.openai.com", 443)
                    .run(
                        chat -> {
                          chat.streaming().chunk().chunk().responseModel("gpt-5-2025-08-07");
                          chat.inputTokens(2000)
                              .cacheReadTokens(500)
                              .outputTokens(70)
                              .reasoningTokens(9);
                          end(chat, error);
                        });
                spanmint
                    .chat("acme", "unknown")
                    .run(
                        chat ->
                            chat.inputTokens(90)
                                .cacheWriteTokens(8)
                                .audioInputTokens(30)
                                .outputTokens(1));
                spanmint.embeddings("acme", "e").run(call -> end(call.inputTokens(5), error));
                spanmint.tool("search").run(tool -> end(tool, error));
                spanmint.retrieval("docs").run(search -> end(search, error));
                spanmint.operation("rerank").run(operation -> end(operation, error));
                end(agent, error);
              });
    }
  }

  private static void end(TypedSpan<?> span, String error) {
    if (error != null) {
      span.fail(new IllegalStateException(error));
    }
  }

  private static Series series(Meter meter) {
    return new Series(
        meter.getId().getName(),
        meter.getId().getTags().stream()
            .filter(tag -> !tag.getValue().isEmpty())
            .collect(toMap(Tag::getKey, Tag::getValue)));
  }

  /** Leaves out the sum of durations, which differs between two runs. */
  private static Object figures(PointData point, String unit) {
    if (point instanceof HistogramPointData histogram) {
      return List.of(
          histogram.getCount(),
          unit.equals("s") ? 0.0 : histogram.getSum(),
          histogram.getBoundaries());
    }
    return point instanceof LongPointData whole
        ? (double) whole.getValue()
        : ((DoublePointData) point).getValue();
  }

  private static Object figures(Meter meter) {
    if (meter instanceof Timer timer) {
      Stream<CountAtBucket> buckets = Stream.of(timer.takeSnapshot().histogramCounts());
      return List.of(timer.count(), 0.0, buckets.map(bucket -> bucket.bucket(SECONDS)).toList());
    }
    if (meter instanceof DistributionSummary summary) {
      Stream<CountAtBucket> buckets = Stream.of(summary.takeSnapshot().histogramCounts());
      return List.of(
          summary.count(), summary.totalAmount(), buckets.map(bucket -> bucket.bucket()).toList());
    }
    return ((Counter) meter).count();
  }
}
