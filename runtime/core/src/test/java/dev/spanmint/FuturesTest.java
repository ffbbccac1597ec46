package dev.spanmint;

import static dev.spanmint.semconv.CoreAttributes.ERROR_TYPE;
import static dev.spanmint.semconv.SpanmintAttributes.ABANDONED;
import static dev.spanmint.semconv.SpanmintAttributes.CANCELLED;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_INPUT_TOKENS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.data.StatusData;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FuturesTest {
  @AutoClose final Telemetry telemetry = new Telemetry();
  final Spanmint spanmint = telemetry.spanmint();

  @Test
  void theCallerGetsTheSameFutureAndTheSpanWaitsForIt() {
    CompletableFuture<String> future = new CompletableFuture<>();

    assertThat(trace(future)).isSameAs(future);
    assertThat(telemetry.spans()).isEmpty();
    assertThat(Span.current().getSpanContext().isValid()).isFalse();

    future.complete("done");
    assertThat(telemetry.span("execute_tool t").getStatus()).isEqualTo(StatusData.unset());
  }

  @Test
  void cancelledFailedAndNullFuturesEachGiveOneSpan() {
    trace(new CompletableFuture<>()).cancel(true);
    CompletableFuture<String> source = new CompletableFuture<>();
    CompletableFuture<String> dependent = trace(source.thenApply(String::strip));
    source.completeExceptionally(new IOException());

    assertThat(dependent).isCompletedExceptionally();
    assertThat(trace(null)).isNull();
    assertThat(telemetry.spans())
        .extracting(
            span -> span.getAttributes().get(CANCELLED),
            span -> span.getAttributes().get(ERROR_TYPE))
        .containsExactly(tuple(true, null), tuple(null, "java.io.IOException"), tuple(null, null));
  }

  @Test
  void cancellationRacingCompletionEndsTheSpanOnce() throws Exception {
    ExecutorService other = Executors.newSingleThreadExecutor();
    for (int i = 0; i < 10_000; i++) {
      CompletableFuture<String> future = trace(new CompletableFuture<>());
      other.execute(() -> future.cancel(true));
      future.complete("done");
    }
    other.shutdown();

    assertThat(other.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    assertThat(telemetry.spans()).hasSize(10_000);
    assertThat(telemetry.samples("gen_ai.execute_tool.duration")).isEqualTo(10_000);
  }

  @Test
  void aChildOnTheSameFutureEndsBeforeItsParent() {
    CompletableFuture<Long> reply = new CompletableFuture<>();
    CompletionStage<String> answer =
        spanmint
            .agent("a")
            .call(
                agent ->
                    spanmint
                        .chat("acme", "m")
                        .onResult((chat, tokens) -> chat.inputTokens((Long) tokens).outputTokens(1))
                        .call(chat -> reply)
                        .thenApply(String::valueOf));

    reply.complete(7L);

    assertThat(answer).isCompletedWithValue("7");
    assertThat(telemetry.spans())
        .extracting(SpanData::getName)
        .containsExactly("chat m", "invoke_agent a");
    assertThat(telemetry.attributes("invoke_agent a"))
        .containsEntry("spanmint.total.input_tokens", 7L);
  }

  @Test
  void anAgentThatJoinsItsCallsHasTheirTotals() {
    for (int i = 0; i < 500; i++) {
      spanmint
          .agent("a")
          .run(
              agent ->
                  spanmint
                      .chat("acme", "m")
                      .call(
                          chat ->
                              CompletableFuture.supplyAsync(
                                  () -> chat.inputTokens(2).outputTokens(1)))
                      .join());
    }

    assertThat(telemetry.spans("invoke_agent a"))
        .extracting(span -> span.getAttributes().get(TOTAL_INPUT_TOKENS))
        .containsOnly(2L);
  }

  @Test
  void aFutureThatNothingCanCompleteIsAbandoned() throws Exception {
    AgentSpan agent = spanmint.agent("a").start();
    spanmint.tool("t").parent(agent.context()).start().endWith(new CompletableFuture<>());

    assertThat(telemetry.awaitCollected("execute_tool t").getAttributes().get(ABANDONED)).isTrue();
    agent.end();
  }

  private CompletableFuture<String> trace(CompletableFuture<String> future) {
    return spanmint.tool("t").call(tool -> future);
  }
}
