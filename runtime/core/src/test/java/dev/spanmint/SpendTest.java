package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_AGENT_NAME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.spanmint.internal.span.Owner;
import dev.spanmint.internal.span.Spans;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.sdk.metrics.data.DoublePointData;
import io.opentelemetry.sdk.metrics.data.LongPointData;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpendTest {
  @AutoClose final Telemetry telemetry = new Telemetry();
  final Spanmint spanmint = telemetry.spanmint();

  @Test
  void aLoopEndsWhenItHasPassedItsBudget() {
    Spend spent =
        spanmint
            .agent("a")
            .budgetUsd(0.003)
            .call(
                agent -> {
                  while (!agent.spend().overBudget()) {
                    chat(spanmint);
                  }
                  chat(spanmint);
                  return agent.spend();
                });

    // Three calls reach the budget, and the fourth passes it.
    assertThat(spent).hasToString("$0.005, 4000 tokens in, 500 out, over budget");
    assertThat(telemetry.attributes("invoke_agent a"))
        .contains(
            entry("spanmint.budget.exceeded", true), entry("spanmint.budget.limit_usd", 0.003));
    assertThat(overruns(telemetry)).containsExactly("a 1");
  }

  @Test
  void anAgentBelowAnExhaustedBudgetIsOverItButHasNoOverrunOfItsOwn() {
    spanmint
        .flow("f")
        .budgetUsd(0.0005)
        .run(
            flow -> {
              chat(spanmint);
              spanmint
                  .agent("a")
                  .budgetUsd(1)
                  .run(
                      agent ->
                          assertThat(agent.spend())
                              .hasToString("$0, 0 tokens in, 0 out, over budget"));
            });

    assertThat(telemetry.attributes("invoke_agent a"))
        .doesNotContainKey("spanmint.budget.exceeded");
    assertThat(overruns(telemetry)).containsExactly("f 1");
  }

  @Test
  void workThatOutlivesItsAgentStillMeetsItsBudget() {
    AgentSpan agent = spanmint.agent("a").budgetUsd(0.0005).start();
    agent.end();
    agent.context().wrap(() -> chat(spanmint)).run();

    assertThat(agent.spend().overBudget()).isTrue();
    assertThat(overruns(telemetry)).containsExactly("a 1");
  }

  @Test
  void parallelUnsampledWorkIsExactAndNeverSeenHalfAdded() {
    try (Telemetry unsampled = new Telemetry(tracing -> tracing.setSampler(Sampler.alwaysOff()))) {
      Spanmint own = unsampled.spanmint();
      FlowSpan flow = own.flow("f").budgetUsd(1).start();
      CompletableFuture<?> work =
          CompletableFuture.runAsync(
              () ->
                  IntStream.range(0, 20_000)
                      .parallel()
                      .forEach(
                          i -> own.agent("sub").parent(flow.context()).run(agent -> chat(own))));
      while (!work.isDone()) {
        Spend now = flow.spend();
        assertThat(now.inputTokens()).isEqualTo(now.outputTokens() * 8);
        assertThat(now.costUsd()).isEqualTo(now.outputTokens() / 1e5);
        assertThat(now.overBudget()).isEqualTo(now.costUsd() > 1);
      }
      work.join();

      assertThat(flow.spend()).hasToString("$20, 16000000 tokens in, 2000000 out, over budget");
      assertThat(overruns(unsampled)).containsExactly("f 1");
    }
  }

  @Test
  void readingTakesNoLock() throws Exception {
    AgentSpan agent = spanmint.agent("a").start();
    Owner owner = Spans.ownerAtOrAbove(agent);
    synchronized (Owner.totalsOf(owner)) {
      synchronized (owner) {
        assertThat(CompletableFuture.supplyAsync(agent::spend).get(30, TimeUnit.SECONDS).partial())
            .isFalse();
      }
    }
  }

  @Test
  void aRunningOrUnpricedCallMakesItPartial() {
    spanmint
        .agent("a")
        .run(
            agent -> {
              spanmint
                  .chat("acme", "m")
                  .run(
                      chat -> {
                        assertThat(agent.spend().partial()).isTrue();
                        chat.inputTokens(800).outputTokens(100);
                      });
              spanmint.agent("sub").run(sub -> assertThat(agent.spend().partial()).isFalse());
              spanmint.chat("acme", "unlisted").run(chat -> chat.inputTokens(1).outputTokens(1));
              assertThat(agent.spend()).hasToString("at least $0.001, 801 tokens in, 101 out");
            });
  }

  @Test
  void toolsAndRetrievalsCountOnceBesideTheCallsInsideThem() {
    spanmint
        .agent("a")
        .run(
            agent -> {
              spanmint
                  .tool("t")
                  .costUsd(9)
                  .run(
                      tool -> {
                        chat(spanmint);
                        tool.costUsd(0.005);
                      });
              spanmint
                  .retrieval("r")
                  .onResult((span, result) -> span.costUsd((Double) result))
                  .call(span -> 0.25);
            });

    assertThat(telemetry.attributes("execute_tool t"))
        .contains(entry("spanmint.cost_usd", 0.005), entry("spanmint.cost.source", "user"));
    assertThat(telemetry.attributes("invoke_agent a"))
        .contains(
            entry("spanmint.total.cost_usd", 0.256), entry("spanmint.total.input_tokens", 800L))
        .doesNotContainKey("spanmint.total.partial");
    assertThat(telemetry.points("spanmint.client.cost"))
        .map(point -> ((DoublePointData) point).getValue())
        .containsExactlyInAnyOrder(0.001, 0.005, 0.25);
  }

  @Test
  void aPaidToolThatOutlivesItsAgentLeavesTheTotalsPartial() {
    spanmint.agent("a").call(agent -> spanmint.tool("t").costUsd(1).start()).end();

    assertThat(telemetry.attributes("invoke_agent a"))
        .containsEntry("spanmint.total.partial", true);
  }

  @ParameterizedTest
  @ValueSource(doubles = {-1, Double.NaN, Double.POSITIVE_INFINITY})
  void aBadAmountIsLoggedOnceAndIgnored(double amount) {
    for (int i = 0; i < 2; i++) {
      Spend spent =
          spanmint
              .agent("a")
              .budgetUsd(amount)
              .call(
                  agent -> {
                    spanmint.tool("t").run(tool -> tool.costUsd(1).costUsd(amount));
                    spanmint
                        .chat("acme", "m")
                        .run(
                            chat -> chat.inputTokens(1).outputTokens(1).costUsd(2).costUsd(amount));
                    return agent.spend();
                  });
      assertThat(spent).hasToString("$3, 1 tokens in, 1 out");
    }

    assertThat(telemetry.logged).hasSize(2).allMatch(line -> line.contains("was ignored"));
  }

  @Test
  void whatRecordsNothingKnowsNothingAndSaysSo() {
    // As in an annotated agent, whose wrapper makes no builder when nothing is recorded.
    assertThat(AgentSpan.current().spend().partial()).isTrue();
    assertThat(telemetry.logged).singleElement().asString().contains("budget is never passed");

    assertThat(Spanmint.noop().agent("a").budgetUsd(1).call(AgentSpan::spend).partial()).isTrue();
  }

  @Test
  void budgetsCanHoldWhereNothingIsExported() {
    Spanmint counting =
        Spanmint.builder(OpenTelemetry.noop())
            .alwaysCount(true)
            .price("acme", "m", ModelPrice.perMillionTokens(1, 2))
            .build();

    Spend spent =
        counting
            .agent("a")
            .budgetUsd(0.0005)
            .call(
                agent -> {
                  counting.tool("t").run(tool -> chat(counting));
                  return agent.spend();
                });

    assertThat(spent).hasToString("$0.001, 800 tokens in, 100 out, over budget");
    assertThat(telemetry.logged).isEmpty();
  }

  /** Costs a tenth of a cent. */
  private static void chat(Spanmint spanmint) {
    spanmint.chat("acme", "m").run(chat -> chat.inputTokens(800).outputTokens(100));
  }

  private static List<String> overruns(Telemetry telemetry) {
    return telemetry.points("spanmint.budget.overruns").stream()
        .map(
            point ->
                point.getAttributes().get(GEN_AI_AGENT_NAME)
                    + " "
                    + ((LongPointData) point).getValue())
        .toList();
  }
}
