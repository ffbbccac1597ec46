package dev.spanmint.langchain4j;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_NAME;
import static io.opentelemetry.sdk.testing.assertj.OpenTelemetryAssertions.assertThat;

import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.TokenStream;
import dev.spanmint.Spend;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class SpendTest extends Served {
  private static final AttributeKey<String> TENANT = AttributeKey.stringKey("acme.tenant_id");

  interface Desk {
    String ask(String question);

    TokenStream stream(String question);
  }

  @ParameterizedTest
  @CsvSource({"true, true", "true, false", "false, true", "false, false"})
  @SuppressWarnings("spanmint:UntracedInstance") // The service traces its tools.
  void loopIsItsTenantsAndUsesUpTheBudget(boolean streamed, boolean sampled) {
    Desk desk =
        LangChain4jTracing.traced(spanmint, AiServices.builder(Desk.class))
            .chatModel(model())
            .streamingChatModel(streamingModel())
            .tools(new WeatherTools())
            .build();

    Spend spend;
    try (Scope turn =
        caller(sampled)
            .with(spanmint.scope().attribute(TENANT, "acme").prompt("forecast", "3"))
            .makeCurrent()) {
      spend =
          spanmint
              .flow("desk")
              .budgetUsd(0.0005)
              .call(
                  flow -> {
                    assertThat(streamed ? read(desk.stream("Cairo")).join() : desk.ask("Cairo"))
                        .endsWith(ANSWER);
                    return flow.spend();
                  });
    }

    assertThat(spend.inputTokens()).isEqualTo(300);
    assertThat(spend.costUsd()).isEqualTo(0.0009);
    assertThat(spend.overBudget()).isTrue();
    assertThat(spans("execute_tool")).hasSize(sampled ? 2 : 0);
    assertThat(spans("")).allSatisfy(span -> assertThat(span).hasAttribute(TENANT, "acme"));
    assertThat(spans("chat"))
        .hasSize(sampled ? 2 : 0)
        .allSatisfy(chat -> assertThat(chat).hasAttribute(GEN_AI_PROMPT_NAME, "forecast"));
  }

  private static Context caller(boolean sampled) {
    TraceFlags flags = sampled ? TraceFlags.getSampled() : TraceFlags.getDefault();
    return Context.root()
        .with(
            Span.wrap(
                SpanContext.createFromRemoteParent(
                    "1".repeat(32), "1".repeat(16), flags, TraceState.getDefault())));
  }
}
