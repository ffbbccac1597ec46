package dev.spanmint.springboot.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.Conventions;
import dev.spanmint.Spanmint;
import dev.spanmint.fixtures.Warnings;
import dev.spanmint.springboot.SpanmintAutoConfiguration;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

/** Reads the page of a real Prometheus registry. */
class MetricAttributesTest {
  private static final AttributeKey<String> TENANT = AttributeKey.stringKey("acme.tenant_id");
  private static final String COST = "spanmint_client_cost_total";
  private static final String ACME = "acme_tenant_id=\"acme\"";

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT).throwExceptionOnRegistrationFailure();
  private final OpenTelemetry sdk = OpenTelemetrySdk.builder().build();
  private final OpenTelemetry bridged = MicrometerMetrics.of(registry).addTo(sdk);

  @Test
  void propertyLabelsTheSpendThoughTheFirstCallHasNoTenant() {
    new ApplicationContextRunner()
        .withConfiguration(
            AutoConfigurations.of(SpanmintAutoConfiguration.class, MetricsAutoConfiguration.class))
        .withBean(OpenTelemetry.class, () -> sdk)
        .withBean(MeterRegistry.class, () -> registry)
        .withPropertyValues("spanmint.metric-attributes=acme.tenant_id,acme.feature")
        .run(
            context -> {
              Spanmint spanmint = context.getBean(Spanmint.class);
              turn(spanmint, null, "m");
              turn(spanmint, "acme", "m");
              spanmint
                  .agent("helper")
                  .inherit(TENANT, "acme")
                  .run(
                      agent ->
                          spanmint
                              .chat("acme", "free")
                              .run(chat -> chat.inputTokens(1).outputTokens(1)));
            });

    assertThat(sum(COST)).isEqualTo(1.5);
    assertThat(sum(COST, ACME, "gen_ai_agent_name=\"helper\"", "acme_feature=\"\""))
        .isEqualTo(0.75);
    assertThat(sum(COST, ACME, "gen_ai_tool_name=\"search\"")).isEqualTo(0.25);
    assertThat(sum("spanmint_client_token_usage_sum", ACME)).isEqualTo(13);
    assertThat(sum("spanmint_client_unpriced_calls_total", ACME)).isOne();
    assertThat(sum("spanmint_budget_overruns_total", ACME)).isOne();
    assertThat(registry.scrape().lines().filter(line -> line.contains("_duration_")))
        .isNotEmpty()
        .noneMatch(line -> line.contains("acme_tenant_id"));
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void manyTenantsTakeNoMoreMetersAndTheirSumIsExact(Conventions edition) {
    Spanmint spanmint =
        Spanmint.builder(bridged).conventions(edition).metricAttribute(TENANT).build();

    IntStream.range(0, 10_000).parallel().forEach(i -> turn(spanmint, "t-" + i, "m" + i % 5));
    int meters = registry.getMeters().size();
    IntStream.range(10_000, 100_000).parallel().forEach(i -> turn(spanmint, "t-" + i, "m" + i % 5));

    assertThat(registry.getMeters()).hasSize(meters);
    assertThat(sum(COST)).isEqualTo(75_000);
    assertThat(sum(COST, "acme_tenant_id=\"_other\"")).isBetween(74_250.0, 74_900.0);
    assertThat(sum(COST, "gen_ai_request_model=\"m0\"")).isEqualTo(10_000);
    assertThat(sum("spanmint_budget_overruns_total")).isEqualTo(100_000);
    String tokens =
        edition == Conventions.V1_41
            ? "spanmint_client_token_usage_sum"
            : "gen_ai_client_inference_usage_input_tokens_total";
    assertThat(sum(tokens)).isEqualTo(edition == Conventions.V1_41 ? 1_100_000 : 1_000_000);
  }

  @Test
  void instancesWithDifferentLabelsShareTheMeters() {
    Spanmint plain = Spanmint.create(bridged);
    Spanmint labelled = Spanmint.builder(bridged).metricAttribute(TENANT).build();

    turn(plain, "acme", "m");
    turn(labelled, "acme", "m");

    assertThat(sum(COST)).isEqualTo(1.5);
    assertThat(sum(COST, ACME)).isEqualTo(0.75);
  }

  @Test
  void labelThatComesTooLateIsNamedAndItsCallsStillCount() {
    turn(Spanmint.create(bridged), "acme", "m");

    assertThat(
            Warnings.during(
                () -> turn(Spanmint.builder(bridged).metricAttribute(TENANT).build(), "acme", "m")))
        .singleElement()
        .asString()
        .contains("acme.tenant_id");
    assertThat(sum(COST)).isEqualTo(1.5);
  }

  private static void turn(Spanmint spanmint, String tenant, String model) {
    spanmint
        .agent("helper")
        .inherit(TENANT, tenant)
        .budgetUsd(0.6)
        .run(
            agent -> {
              spanmint
                  .chat("acme", model)
                  .run(chat -> chat.inputTokens(10).outputTokens(1).costUsd(0.5));
              spanmint.tool("search").run(tool -> tool.costUsd(0.25));
            });
  }

  private double sum(String name, String... labels) {
    return registry
        .scrape()
        .lines()
        .filter(line -> line.startsWith(name + "{") && Stream.of(labels).allMatch(line::contains))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }
}
