package dev.spanmint.reactor;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_NAME;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.AgentSpan;
import dev.spanmint.Spanmint;
import dev.spanmint.Spend;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.testing.exporter.InMemoryMetricReader;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

class SpendTest extends Traces {
  private static final AttributeKey<String> TENANT = AttributeKey.stringKey("acme.tenant_id");

  @Test
  void tenantsWhoShareSchedulersEachHaveTheirOwnSpansAndSpend() {
    assertSpendsAreExact(spanmint);

    assertThat(
            spans().stream()
                .collect(groupingBy(span -> span.getAttributes().get(TENANT), counting())))
        .hasSize(20)
        .allSatisfy((tenant, spans) -> assertThat(spans).isEqualTo(1 + 2 * Long.parseLong(tenant)));
  }

  @Test
  void spendIsExactInUnsampledTraces() {
    SdkTracerProvider unsampled =
        SdkTracerProvider.builder()
            .setSampler(Sampler.alwaysOff())
            .addSpanProcessor(SimpleSpanProcessor.create(InMemorySpanExporter.create()))
            .build();

    assertSpendsAreExact(
        Spanmint.create(OpenTelemetrySdk.builder().setTracerProvider(unsampled).build()));
  }

  @Test
  void spendIsExactWithMetricsAlone() {
    SdkMeterProvider meters =
        SdkMeterProvider.builder().registerMetricReader(InMemoryMetricReader.create()).build();

    assertSpendsAreExact(
        Spanmint.create(OpenTelemetrySdk.builder().setMeterProvider(meters).build()));
  }

  @Test
  void aSharedSourceIsItsSubscribers() {
    Mono<Integer> shared = as("maker", () -> chat(spanmint));

    as("subscriber", () -> shared.block(WAIT));

    assertThat(span("chat m").getAttributes().asMap())
        .containsEntry(TENANT, "subscriber")
        .containsEntry(GEN_AI_PROMPT_NAME, "subscriber's");
  }

  @Test
  void aSubscriberWithNoScopeLeavesItTheMakers() {
    as("maker", () -> chat(spanmint)).block(WAIT);

    assertThat(span("chat m").getAttributes().asMap())
        .containsEntry(TENANT, "maker")
        .containsEntry(GEN_AI_PROMPT_NAME, "maker's");
  }

  @Test
  void aRepeatEndsWhenItsBudgetIsPassed() {
    Flux<Integer> loop =
        ReactorTracing.flux(
            spanmint.agent("a").budgetUsd(1.2),
            agent -> chat(spanmint).repeat(10, () -> !agent.spend().overBudget()));

    assertThat(loop.count().block(WAIT)).isEqualTo(3);
  }

  private static void assertSpendsAreExact(Spanmint spanmint) {
    List<Spend> spends =
        Flux.range(1, 20)
            .flatMapSequential(calls -> turn(spanmint, calls))
            .collectList()
            .block(WAIT);

    assertThat(spends).hasSize(20);
    for (int calls = 1; calls <= 20; calls++) {
      assertThat(spends.get(calls - 1).inputTokens()).isEqualTo(10L * calls);
      assertThat(spends.get(calls - 1).costUsd()).isEqualTo(0.75 * calls);
    }
  }

  private static Mono<Spend> turn(Spanmint spanmint, int calls) {
    AgentSpan.Builder tenants = spanmint.agent("a").inherit(TENANT, String.valueOf(calls));
    return ReactorTracing.mono(
        tenants,
        agent ->
            Flux.range(0, calls)
                .flatMap(call -> chat(spanmint))
                .publishOn(Schedulers.boundedElastic())
                .doOnNext(reply -> spanmint.tool("search").run(tool -> tool.costUsd(0.25)))
                .then(Mono.fromSupplier(agent::spend)));
  }

  private static Mono<Integer> chat(Spanmint spanmint) {
    return ReactorTracing.mono(
        spanmint.chat("acme", "m"),
        chat ->
            Mono.just(1)
                .publishOn(Schedulers.parallel())
                .doOnNext(reply -> chat.inputTokens(10).outputTokens(1).costUsd(0.5)));
  }

  private <T> T as(String tenant, Supplier<T> work) {
    try (Scope turn =
        spanmint.scope().attribute(TENANT, tenant).prompt(tenant + "'s", "1").makeCurrent()) {
      return work.get();
    }
  }
}
