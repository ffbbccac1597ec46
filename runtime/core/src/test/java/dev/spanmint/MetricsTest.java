package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_AGENT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_MODEL;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOKEN_MODALITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.opentelemetry.sdk.metrics.data.DoublePointData;
import io.opentelemetry.sdk.metrics.data.HistogramPointData;
import io.opentelemetry.sdk.metrics.data.LongPointData;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MetricsTest {
  @AutoClose final Telemetry telemetry = new Telemetry();

  @Test
  void theDefaultEditionHasItsInstruments() {
    turn(telemetry.spanmint(), 0);

    assertThat(telemetry.metrics())
        .extracting(MetricData::getName)
        .containsExactlyInAnyOrder(
            "gen_ai.client.token.usage",
            "gen_ai.client.operation.duration",
            "gen_ai.execute_tool.duration",
            "gen_ai.invoke_agent.duration",
            "spanmint.client.cost");
    assertThat(telemetry.points("gen_ai.client.operation.duration"))
        .extracting(point -> point.getAttributes().get(GEN_AI_OPERATION_NAME))
        .containsExactlyInAnyOrder("chat", "execute_tool");
    assertThat(telemetry.points("spanmint.client.cost"))
        .extracting(point -> ((DoublePointData) point).getValue())
        .containsExactly(0.00012);
  }

  @Test
  void theLatestEditionCountsAnAgentsOwnCalls() {
    Spanmint spanmint = telemetry.spanmint(it -> it.conventions(Conventions.GENAI_0_1));

    spanmint.agent("outer").run(agent -> turn(spanmint, 0));

    assertThat(telemetry.points("gen_ai.invoke_agent.inference_calls"))
        .extracting(
            point -> point.getAttributes().get(GEN_AI_AGENT_NAME),
            point -> ((HistogramPointData) point).getSum())
        .containsExactlyInAnyOrder(tuple("outer", 0.0), tuple("a", 1.0));
    assertThat(telemetry.points("gen_ai.client.inference.usage.input_tokens"))
        .extracting(
            point -> point.getAttributes().get(GEN_AI_TOKEN_MODALITY),
            point -> ((LongPointData) point).getValue())
        .containsExactlyInAnyOrder(tuple("audio", 30L), tuple("unknown", 70L));
    assertThat(telemetry.points("gen_ai.client.token.usage")).isEmpty();
  }

  @Test
  void exemplarsPointAtTheSpan() {
    turn(telemetry.spanmint(), 0);

    assertThat(
            telemetry
                .points("gen_ai.execute_tool.duration")
                .get(0)
                .getExemplars()
                .get(0)
                .getSpanContext())
        .isEqualTo(telemetry.span("execute_tool t").getSpanContext());
  }

  @Test
  void idsMakeNoNewSeries() {
    Spanmint spanmint = telemetry.spanmint();
    turn(spanmint, 0);
    long series = series();

    IntStream.range(1, 1000).forEach(id -> turn(spanmint, id));

    assertThat(series()).isEqualTo(series);
  }

  @Test
  void manyModelsKeepTheirOwnSeries() {
    Spanmint spanmint = telemetry.spanmint();

    IntStream.range(0, 1000)
        .forEach(
            i -> spanmint.embeddings("acme", "m" + i % 500).run(span -> span.inputTokens(i % 500)));

    assertThat(telemetry.points("gen_ai.client.token.usage"))
        .hasSize(500)
        .allSatisfy(
            point ->
                assertThat("m" + (long) ((HistogramPointData) point).getSum() / 2)
                    .isEqualTo(point.getAttributes().get(GEN_AI_REQUEST_MODEL)));
  }

  @Test
  void unsampledCallsAreMeasured() {
    try (Telemetry unsampled = new Telemetry(tracing -> tracing.setSampler(Sampler.alwaysOff()))) {
      turn(unsampled.spanmint(), 0);

      assertThat(unsampled.spans()).isEmpty();
      assertThat(unsampled.tokens("input")).isEqualTo(100);
      assertThat(unsampled.points("spanmint.client.cost")).hasSize(1);
    }
  }

  @Test
  void metricsCanBeTurnedOff() {
    turn(telemetry.spanmint(it -> it.metrics(false)), 0);

    assertThat(telemetry.metrics()).isEmpty();
    assertThat(telemetry.spans()).hasSize(3);
  }

  private long series() {
    return telemetry.metrics().stream()
        .mapToLong(metric -> metric.getData().getPoints().size())
        .sum();
  }

  private static void turn(Spanmint spanmint, int id) {
    spanmint
        .agent("a")
        .conversation("c" + id)
        .user("u" + id)
        .run(
            agent -> {
              spanmint
                  .chat("acme", "m")
                  .run(
                      chat ->
                          chat.responseId("r" + id)
                              .inputTokens(100)
                              .audioInputTokens(30)
                              .outputTokens(10));
              spanmint.tool("t").callId("t" + id).run(tool -> {});
            });
  }
}
