package dev.spanmint.sdk;

import static dev.spanmint.semconv.SpanmintAttributes.COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_PARTIAL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.ChatSpan;
import dev.spanmint.Profile;
import dev.spanmint.Spanmint;
import dev.spanmint.spi.ForeignSpans;
import dev.spanmint.spi.extension.SpanDialect;
import dev.spanmint.usage.Usage;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Which spans are one call, and which are several. */
class SeparateCallsTest {
  private final ProcessedSdk sdk = new ProcessedSdk();
  private final Spanmint spanmint = sdk.spanmint;

  @Test
  void aRefusalDoesNotEraseAnEarlierAttempt() {
    sdk.inAgent(
        () ->
            chat()
                .run(
                    outer -> {
                      chat().run(attempt -> attempt.error("timeout"));
                      chat().run(attempt -> attempt.error("429"));
                      outer.error("429");
                    }));

    sdk.assertOneUnpriced(null, null);
  }

  @Test
  void aSpanThatEndsBeforeSeveralCallsInsideItStandsForNone() {
    sdk.inAgent(
        () -> {
          ChatSpan outer = chat().start();
          ChatSpan first = chat().parent(outer.context()).start();
          ChatSpan second = chat().parent(outer.context()).start();
          outer.usage(Usage.of(4000, 400)).end();
          first.usage(Usage.of(4000, 400)).end();
          second.usage(Usage.of(6000, 600)).end();
        });

    sdk.assertCounted(10_000, 1000, 0.0225);
    assertThat(sdk.tokenHistogram()).isEqualTo(11_000);
  }

  @Test
  void aCallThatOutlivesTheSpanAroundItAndTheAgentLeavesTheTotalsPartial() {
    sdk.inAgent(
        () ->
            chat()
                .run(
                    outer -> {
                      end(foreign("chat"), 4000, 400);
                      foreign("chat");
                      outer.usage(Usage.of(4000, 400));
                    }));

    sdk.assertTokens(4000L, 400L);
    assertThat(sdk.agent().get(TOTAL_PARTIAL)).isTrue();
  }

  @Test
  void aSumAroundOurCallAndAnothersStaysOutOfTheTokenMetric() {
    sdk.inAgent(
        () ->
            chat()
                .run(
                    outer -> {
                      end(foreign("chat"), 4000, 400);
                      chat().run(inner -> inner.usage(Usage.of(6000, 600)));
                      outer.usage(Usage.of(10_000, 1000));
                    }));

    sdk.assertCounted(10_000, 1000, 0.0225);
    assertThat(sdk.tokenHistogram()).isEqualTo(6600);
  }

  @Test
  void aProfileShowsEachCostOnceWhoeverHasTheUsage() {
    Spanmint profiled = sdk.builder().profile(Profile.OPENINFERENCE).build();
    profiled
        .agent("helper")
        .run(
            agent -> {
              end(foreign("chat"), 10_000, 1000);
              profiled.chat("openai", "gpt-5").run(ours -> end(foreign("chat"), 20_000, 2000));
              profiled
                  .chat("openai", "gpt-5")
                  .run(
                      ours -> {
                        end(foreign("chat"), 10_000, 1000);
                        end(foreign("chat"), 20_000, 2000);
                      });
            });

    assertThat(sdk.onAllSpans(AttributeKey.doubleKey("llm.cost.total")))
        .hasSize(3)
        .isEqualTo(sdk.onAllSpans(COST_USD));
  }

  @Test
  void aDialectBringsInASpanWithNoKeyOfTheConventions() {
    SpanDialect dialect =
        new SpanDialect() {
          @Override
          public void translate(Map<String, Object> attributes) {
            attributes.put("gen_ai.usage.input_tokens", attributes.get("llm.token_count.prompt"));
            attributes.put("gen_ai.usage.output_tokens", attributes.get("absent"));
          }
        };

    endWithDialect(dialect, Attributes.builder().put("llm.token_count.prompt", 5000).build());

    sdk.assertOneUnpriced(5000L, null);
  }

  @Test
  void aRerankIsNotTheChatAroundIt() {
    sdk.inAgent(
        () ->
            chat()
                .run(
                    chat -> {
                      end(foreign("rerank"), 7, 0);
                      chat.usage(Usage.of(1000, 100));
                    }));

    sdk.assertTokens(1007L, 100L);
  }

  @Test
  void anotherLibrarysChatIsNeitherItsEmbeddingsNorItsRerank() {
    sdk.inAgent(
        () -> {
          Span chat = foreign("chat");
          try (Scope inside = chat.makeCurrent()) {
            end(foreign("embeddings"), 5, 0);
            end(foreign("rerank"), 7, 0);
          }
          end(chat, 1000, 100);
        });

    sdk.assertTokens(1012L, 100L);
  }

  @Test
  void aPlanIsNotTheEmbeddingsInsideIt() {
    sdk.inAgent(
        () ->
            spanmint
                .operation("plan")
                .run(
                    plan -> {
                      spanmint
                          .embeddings("openai", "text-embedding-3-small")
                          .run(each -> each.inputTokens(5));
                      plan.usage(Usage.of(1000, 100));
                    }));

    sdk.assertTokens(1005L, 100L);
  }

  @Test
  void ourSpanStandsBackForOneBesideItThatEndsFirst() {
    sdk.inAgent(
        () -> {
          Span theirs = foreign("chat").setAttribute("gen_ai.response.id", "r");
          ChatSpan ours = chat().start().responseId("r").usage(Usage.of(10_000, 1000));
          end(theirs, 10_000, 1000);
          ours.end();
        });

    sdk.assertCounted(10_000, 1000, 0.0225);
  }

  @Test
  void anotherLibrarysSumSeesThroughAStep() {
    sdk.inAgent(
        () -> {
          Span agent = foreign("invoke_agent");
          try (Scope inside = agent.makeCurrent()) {
            spanmint.step("s").run(step -> chat().run(chat -> chat.usage(Usage.of(10_000, 1000))));
          }
          end(agent, 10_000, 1000);
        });

    sdk.assertCounted(10_000, 1000, 0.0225);
  }

  @Test
  void aDialectThatThrowsLeavesTheCallCountedAndUnpriced() {
    SpanDialect broken =
        new SpanDialect() {
          @Override
          public void translate(Map<String, Object> attributes) {
            throw new IllegalStateException();
          }

          @Override
          public Usage usage(Map<String, Object> attributes, Usage read) {
            throw new IllegalStateException();
          }
        };
    Attributes attributes =
        Attributes.builder()
            .put("gen_ai.operation.name", "chat")
            .put("gen_ai.request.model", "gpt-5")
            .put("gen_ai.usage.input_tokens", 5000)
            .put("gen_ai.usage.output_tokens", 500)
            .build();

    endWithDialect(broken, attributes);

    sdk.assertOneUnpriced(5000L, 500L);
  }

  private void endWithDialect(SpanDialect dialect, Attributes attributes) {
    try (SdkTracerProvider plain = SdkTracerProvider.builder().build()) {
      sdk.inAgent(
          () -> {
            Span span = plain.get("other").spanBuilder("chat").startSpan();
            ForeignSpans.start(
                Context.current(),
                span,
                new ForeignSpans.Library("other", false, List.of(dialect)),
                () -> attributes);
            ForeignSpans.end(span, () -> attributes);
          });
    }
  }

  @Test
  void aTotalDoesNotOverflow() {
    sdk.inAgent(
        () -> {
          for (long count : List.of(Long.MAX_VALUE, Long.MAX_VALUE, 100L)) {
            spanmint.chat("acme", "m").run(chat -> chat.usage(Usage.of(count, 1)));
          }
        });

    sdk.assertTokens(Long.MAX_VALUE, 3L);
    assertThat(sdk.agent().get(TOTAL_PARTIAL)).isTrue();
  }

  private ChatSpan.Builder chat() {
    return spanmint.chat("openai", "gpt-5");
  }

  private Span foreign(String operation) {
    return sdk.openTelemetry
        .getTracer("other")
        .spanBuilder(operation)
        .setAttribute("gen_ai.operation.name", operation)
        .setAttribute("gen_ai.provider.name", "openai")
        .setAttribute("gen_ai.request.model", "gpt-5")
        .startSpan();
  }

  private static void end(Span span, long input, long output) {
    span.setAttribute("gen_ai.usage.input_tokens", input)
        .setAttribute("gen_ai.usage.output_tokens", output)
        .end();
  }
}
