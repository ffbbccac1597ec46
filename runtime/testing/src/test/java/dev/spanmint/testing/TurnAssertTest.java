package dev.spanmint.testing;

import static dev.spanmint.testing.SpanmintAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spanmint.ChatSpan;
import dev.spanmint.Conventions;
import dev.spanmint.ModelPrice;
import dev.spanmint.Spanmint;
import dev.spanmint.Spend;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.context.Context;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TurnAssertTest {
  @RegisterExtension
  static final SpanmintExtension PRICED =
      new SpanmintExtension(
          settings -> settings.price("acme", "small", ModelPrice.perMillionTokens(10, 100)));

  private TraceRecorder recorder;
  private Spanmint spanmint;

  @BeforeEach
  void takeRecorder(TraceRecorder recorder) {
    this.recorder = recorder;
    spanmint = recorder.spanmint();
  }

  @Test
  void aTestGetsTheRecorderOfItsSetUpAndNoOthersTurns(TraceRecorder given) {
    TraceRecorder.create().spanmint().agent("other").run(agent -> {});

    assertThat(given).isSameAs(recorder);
    assertThat(given.turns()).isEmpty();
  }

  @Test
  void eachAssertionPassesOnWhatHappenedAndOtherwiseFailsWithTheTree() {
    agent(
        () -> {
          chat("small");
          spanmint.tool("find").run(tool -> tool.arguments(Map.of("city", "100%s", "days", 2)));
          spanmint.tool("book").run(tool -> {});
          chat("small");
        });

    assertThat(recorder.lastTurn())
        .calledTool("find", Map.of("days", 2.0))
        .calledToolsInOrder("find", "book")
        .calledToolsExactly("find", "book")
        .didNotCallTool("refund")
        .hasModelCalls(2)
        .hasModelCallsAtMost(2)
        .usesTokens(200, 20)
        .usesFewerTokensThan(221)
        .costs(0.004)
        .costsLessThan(0.0041)
        .hasNoErrors()
        .hasShape(
            """
            invoke_agent helper
            ├─ chat small
            ├─ execute_tool find
            ├─ execute_tool book
            └─ chat small
            """)
        .hasShapeInAnyOrder(sortedShape());
    fails(turn -> turn.calledTool("refund"), "call refund, but it called [find, book]");
    fails(turn -> turn.calledTool("find", Map.of("days", "2")), "\"city\":\"100%s\"");
    fails(turn -> turn.calledTool("book", Map.of("days", 2)), "no arguments were captured");
    fails(turn -> turn.calledToolsInOrder("book", "find"), "[book, find] in order");
    fails(turn -> turn.calledToolsInOrder("find", "find"), "[find, find] in order");
    fails(turn -> turn.calledToolsExactly("find"), "exactly [find]");
    fails(turn -> turn.didNotCallTool("book"), "no call of book");
    fails(TurnAssert::calledNoTools, "call no tools");
    fails(turn -> turn.hasModelCalls(3), "it made 2");
    fails(turn -> turn.hasModelCallsAtMost(1), "it made 2");
    fails(turn -> turn.usesTokens(200, 21), "it used 200 and 20");
    fails(turn -> turn.usesFewerTokensThan(220), "it used 220");
    fails(turn -> turn.costs(0.005), "it cost $0.004");
    fails(turn -> turn.costsLessThan(0.004), "it cost $0.004");
    fails(turn -> turn.hasError("tool_error"), "it had []");
    fails(turn -> turn.hasShape(sortedShape()), "have the shape");
    fails(turn -> turn.hasShapeInAnyOrder(sortedShape().replace("  ", "")), "have the shape");
  }

  @ParameterizedTest
  @EnumSource(Conventions.class)
  void argumentsAreComparedAsJsonInEachEdition(Conventions edition) {
    TraceRecorder own = TraceRecorder.create(settings -> settings.conventions(edition));
    Map<String, ?> arguments = Map.of("to", Map.of("stops", List.of(1, "a\"b")), "fast", true);
    own.spanmint().tool("route").run(tool -> tool.arguments(arguments));

    assertThat(own.lastTurn()).calledTool("route", arguments).costs(0);
  }

  @Test
  void anErrorCountsEvenIfTheAgentRecovers() {
    agent(() -> spanmint.tool("find").start().fail(new IllegalStateException()));

    assertThat(recorder.lastTurn()).hasError(IllegalStateException.class);
    fails(TurnAssert::hasNoErrors, "java.lang.IllegalStateException in execute_tool find");
  }

  @Test
  void anUnpricedCallFailsEveryCostAssertionButItsTokensCount() {
    agent(
        () -> {
          chat("small");
          chat("unheard-of");
        });

    assertThat(recorder.lastTurn()).usesTokens(200, 20);
    fails(turn -> turn.costsLessThan(1000), "its cost is unknown");
    fails(turn -> turn.costs(0.002), "unpriced");
  }

  @Test
  void aCallWithoutUsageFailsAssertionsOnTokensAndCost() {
    agent(() -> spanmint.chat("acme", "small").run(chat -> chat.inputTokens(5)));

    fails(turn -> turn.usesFewerTokensThan(1000), "usage of a call is unknown");
    fails(turn -> turn.costsLessThan(1000), "its cost is unknown");
  }

  @Test
  void nestedSpansForOneCallAreOneWithOrWithoutAnAgent() {
    Runnable calls =
        () -> {
          spanmint.chat("acme", "small").run(outer -> chat("small"));
          spanmint.chat("acme", "small").run(outer -> foreignChat());
          foreignChat();
        };
    agent(calls);
    spanmint.step("alone").run(step -> calls.run());

    assertThat(recorder.turns())
        .hasSize(2)
        .allSatisfy(turn -> assertThat(turn).hasModelCalls(3).usesTokens(300, 30).costs(0.006));
  }

  @Test
  void anotherLibrarysCallThatNobodyPricedIsNotFree() {
    foreignChat();

    assertThat(recorder.lastTurn()).hasModelCalls(1).usesTokens(100, 10);
    assertThat(recorder.lastTurn().costUsd()).isEmpty();
  }

  @Test
  void cachedTokensThatAnUnpricedCallsSpanLeavesOutStillCount() {
    agent(() -> springAiChat(/* streamed= */ false));

    assertThat(recorder.lastTurn()).usesTokens(1000, 10);
  }

  @Test
  void aCountThatTheTotalsDoNotBelieveIsUnknown() {
    agent(() -> springAiChat(/* streamed= */ true));

    fails(turn -> turn.usesFewerTokensThan(500), "usage of a call is unknown");
  }

  @Test
  void aCountThatIsBelievedDoesNotHideOneThatIsNot() {
    agent(
        () -> {
          springAiChat(/* streamed= */ false);
          springAiChat(/* streamed= */ true);
        });

    fails(turn -> turn.usesFewerTokensThan(1500), "usage of a call is unknown");
  }

  @Test
  void aCallOutsideAnyTotalsIsReadAsTheyWouldReadIt() {
    spanmint.step("plain").run(step -> springAiChat(/* streamed= */ false));
    assertThat(recorder.lastTurn()).usesTokens(1000, 10);

    spanmint.step("streamed").run(step -> springAiChat(/* streamed= */ true));
    assertThat(recorder.lastTurn().inputTokens()).isEmpty();
  }

  @Test
  void spansGiveTheLedgersFiguresOrNone() {
    int compared = 0;
    for (int seed = 0; seed < 200 * Integer.getInteger("spanmint.scale", 1); seed++) {
      Random forTotals = new Random(new SplittableRandom(seed).nextLong());
      Random forSpans = new Random(new SplittableRandom(seed).nextLong());
      Spend spend =
          spanmint
              .agent("helper")
              .call(
                  agent -> {
                    work(forTotals, 3);
                    return agent.spend();
                  });
      spanmint.step("with no totals").run(step -> work(forSpans, 3));

      RecordedTurn turn = recorder.lastTurn();
      if (turn.costUsd().isPresent()) {
        assertThat(spend.partial()).as("seed %d:%n%s", seed, turn).isFalse();
        assertThat(turn)
            .as("seed %d", seed)
            .usesTokens(spend.inputTokens(), spend.outputTokens())
            .costs(spend.costUsd());
        compared += turn.modelCalls();
      }
      recorder.reset();
    }
    assertThat(compared).isGreaterThan(50);
  }

  @Test
  void aChildThatOutlivesItsRootIsAwaitedAndCounted() {
    ChatSpan[] late = new ChatSpan[1];
    agent(
        () -> {
          chat("small");
          late[0] = spanmint.chat("acme", "small").start();
        });
    assertThatThrownBy(recorder.withTimeout(Duration.ofMillis(1))::lastTurn)
        .hasMessageStartingWith("Waited 1 ms for these spans to end: chat small.");

    later(() -> late[0].inputTokens(100).outputTokens(10).end());

    assertThat(recorder.lastTurn()).hasModelCalls(2).usesTokens(200, 20).costs(0.004);
  }

  @Test
  void turnsThatHaveNotStartedAreAwaitedAndOtherTracesAreNoTurns() {
    recorder.openTelemetry().getTracer("http").spanBuilder("GET /health").startSpan().end();
    assertThatThrownBy(recorder.withTimeout(Duration.ZERO)::lastTurn)
        .hasMessageContaining("none started");
    chat("first");

    later(() -> chat("second"));

    assertThat(recorder.awaitTurns(2).get(1)).hasShape("chat second");
    assertThatThrownBy(() -> recorder.withTimeout(Duration.ZERO).awaitTurns(3))
        .hasMessageContaining("3 turns, but only 2 started");
  }

  @Test
  void whatIsLeftOfATurnAfterAResetIsIgnored() {
    agent(
        () -> {
          recorder.reset();
          chat("small");
        });

    assertThat(recorder.turns()).isEmpty();
  }

  private static String sortedShape() {
    return """
        invoke_agent helper
          chat small
          chat small
          execute_tool book
          execute_tool find
        """;
  }

  private void fails(Consumer<TurnAssert> assertion, String message) {
    RecordedTurn turn = recorder.lastTurn();
    assertThatThrownBy(() -> assertion.accept(assertThat(turn)))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(message, "invoke_agent helper  ", "└─ ");
  }

  private static void later(Runnable work) {
    CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS).execute(work);
  }

  private void agent(Runnable work) {
    spanmint.agent("helper").run(agent -> work.run());
  }

  private void chat(String model) {
    spanmint.chat("acme", model).run(chat -> chat.inputTokens(100).outputTokens(10));
  }

  private void work(Random random, int depth) {
    for (int count = depth == 0 ? 0 : random.nextInt(3); count > 0; count--) {
      Runnable below = () -> work(random, depth - 1);
      boolean reports = random.nextInt(4) > 0;
      switch (random.nextInt(6)) {
        case 0 -> spanmint.tool("t").costUsd(0.001).run(tool -> below.run());
        case 1 -> spanmint.step("s").run(step -> below.run());
        case 2, 3 -> foreignChat(reports, below);
        default ->
            spanmint
                .chat("acme", "small")
                .run(
                    chat -> {
                      below.run();
                      chat.inputTokens(reports ? 100 : -1).outputTokens(reports ? 10 : -1);
                    });
      }
    }
  }

  private void foreignChat() {
    foreignChat(true, () -> {});
  }

  private void foreignChat(boolean reports, Runnable inside) {
    Span span = foreign().setAttribute("gen_ai.provider.name", "acme").startSpan();
    Context.current().with(span).wrap(inside).run();
    if (reports) {
      span.setAttribute("gen_ai.usage.input_tokens", 100)
          .setAttribute("gen_ai.usage.output_tokens", 10);
    }
    span.end();
  }

  /** Its input count leaves out the cache, and in a stream cannot be put right. */
  private void springAiChat(boolean streamed) {
    foreign()
        .setAttribute("gen_ai.system", "anthropic")
        .setAttribute("gen_ai.request.stream", String.valueOf(streamed))
        .setAttribute("gen_ai.usage.input_tokens", "100")
        .setAttribute("gen_ai.usage.cache_read.input_tokens", "900")
        .setAttribute("gen_ai.usage.output_tokens", "10")
        .setAttribute("gen_ai.usage.total_tokens", "110")
        .startSpan()
        .end();
  }

  private SpanBuilder foreign() {
    return recorder
        .openTelemetry()
        .getTracer("other")
        .spanBuilder("chat small")
        .setAttribute("gen_ai.operation.name", "chat")
        .setAttribute("gen_ai.request.model", "small");
  }
}
