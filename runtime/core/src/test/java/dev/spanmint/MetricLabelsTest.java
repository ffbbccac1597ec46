package dev.spanmint;

import static dev.spanmint.semconv.CoreAttributes.USER_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_AGENT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_INPUT_MESSAGES;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_MODEL;
import static io.opentelemetry.api.common.AttributeKey.stringKey;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingDouble;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.entry;

import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.metrics.data.DoublePointData;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MetricLabelsTest {
  static final AttributeKey<String> TENANT = stringKey("acme.tenant");
  static final String COST = "spanmint.client.cost";

  @AutoClose
  final Telemetry telemetry = new Telemetry(tracing -> tracing.setSampler(Sampler.alwaysOff()));

  final Spanmint spanmint = telemetry.spanmint(it -> it.metricAttribute(TENANT));

  @Test
  void costTokensUnpricedCallsAndOverrunsHaveTheLabelAndDurationsDoNot() {
    spanmint
        .agent("a")
        .inherit(TENANT, "acme")
        .inherit(stringKey("acme.other"), "x")
        .budgetUsd(0)
        .run(
            agent -> {
              spanmint.flow("f").run(flow -> chat("m"));
              spanmint.chat("acme", "unlisted").run(chat -> chat.inputTokens(1).outputTokens(1));
              spanmint.tool("t").run(tool -> tool.costUsd(2));
            });

    assertThat(telemetry.metrics())
        .filteredOn(
            metric ->
                metric.getData().getPoints().stream()
                    .anyMatch(point -> point.getAttributes().get(TENANT) != null))
        .map(metric -> metric.getName())
        .containsExactlyInAnyOrder(
            COST,
            "gen_ai.client.token.usage",
            "spanmint.client.unpriced_calls",
            "spanmint.budget.overruns");
    assertThat(costBy(TENANT)).containsOnly(entry("acme", 3.0));
    assertThat(costBy(GEN_AI_AGENT_NAME)).containsOnly(entry("a", 3.0));
    assertThat(telemetry.metrics().toString()).doesNotContain("acme.other");
  }

  @Test
  void theUserAndThePromptCanBeLabelsAndASpansOwnValueWins() {
    Spanmint labelled =
        telemetry.spanmint(it -> it.metricAttribute(USER_ID).metricAttribute(GEN_AI_PROMPT_NAME));
    try (Scope turn = labelled.scope().user("u-1").prompt("triage", "1").makeCurrent()) {
      labelled.chat("acme", "m").run(chat -> chat.costUsd(1));
      labelled.chat("acme", "m").run(chat -> chat.costUsd(2).prompt("reply", null));
      labelled.tool("t").costUsd(4).run(tool -> {});
    }

    assertThat(costBy(USER_ID)).containsOnly(entry("u-1", 7.0));
    assertThat(costBy(GEN_AI_PROMPT_NAME))
        .containsOnly(entry("triage", 1.0), entry("reply", 2.0), entry("null", 4.0));
  }

  @Test
  void laterAndOverlongValuesShareOneSeries() {
    callFor("x".repeat(257), "m");
    IntStream.range(0, 1_200).forEach(i -> callFor("t" + i, "m"));
    callFor("t0", "m");

    assertThat(costBy(TENANT))
        .hasSize(1_001)
        .contains(entry("t0", 2.0), entry("t999", 1.0), entry("_other", 201.0));
  }

  @Test
  void sumsStayWholeWhenTenantsTimesModelsPassTheSdksLimit() {
    IntStream.range(0, 100_000).parallel().forEach(i -> callFor("t" + i / 5, "m" + i % 5));

    assertThat(costBy(GEN_AI_REQUEST_MODEL))
        .hasSize(5)
        .allSatisfy((model, dollars) -> assertThat(dollars).isEqualTo(20_000));
    assertThat(telemetry.tokens("input")).isEqualTo(300_000);
    assertThat(telemetry.tokens("output")).isEqualTo(200_000);
    assertThat(telemetry.points("gen_ai.client.token.usage")).hasSize(1_800 + 5 * 2);
  }

  @Test
  void aKeyThatCannotBeInheritedIsRefusedAtSetUp() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> telemetry.spanmint(it -> it.metricAttribute(GEN_AI_INPUT_MESSAGES)))
        .withMessageContainingAll("gen_ai.input.messages", "content");
  }

  private void callFor(String tenant, String model) {
    try (Scope turn = spanmint.scope().attribute(TENANT, tenant).makeCurrent()) {
      chat(model);
    }
  }

  private void chat(String model) {
    spanmint.chat("acme", model).run(chat -> chat.inputTokens(3).outputTokens(2).costUsd(1));
  }

  private Map<String, Double> costBy(AttributeKey<String> key) {
    return telemetry.points(COST).stream()
        .collect(
            groupingBy(
                point -> String.valueOf(point.getAttributes().get(key)),
                summingDouble(point -> ((DoublePointData) point).getValue())));
  }
}
