package dev.spanmint.sdk;

import static dev.spanmint.semconv.CoreAttributes.ERROR_TYPE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_OUTPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.ABANDONED;
import static dev.spanmint.semconv.SpanmintAttributes.CANCELLED;
import static dev.spanmint.semconv.SpanmintAttributes.COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.GUARDRAIL_BLOCKED;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_INPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_OUTPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_PARTIAL;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_UNPRICED_CALLS;
import static dev.spanmint.semconv.SpanmintAttributes.UNPRICED_REASON;
import static dev.spanmint.semconv.SpanmintAttributes.USAGE_ESTIMATED;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.Spanmint;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.ReadableSpan;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.io.IOException;
import java.io.PipedWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TraceTreeExporterTest {
  private static final long EPOCH = 1_800_000_000_000L;
  private static final Span NONE = Span.getInvalid();

  private final StringBuilder out = new StringBuilder();
  private SdkTracerProvider provider = providerFor(TraceTreeExporter.create(out));

  @Test
  void printsTheTreeWhenItsRootEnds() {
    Span agent = weatherTurn();
    assertThat(printed()).isEmpty();

    end(agent, 1930);

    assertThat(printed())
        .isEqualTo(
            """
            invoke_agent weather-assistant  1,930 ms  100%  ████████████████████  1,080 in  60 out  $0.002760
            ├─ chat claude-sonnet-5           910 ms   47%  █████████▌··········    512 in  41 out  $0.001434
            ├─ execute_tool get_weather       190 ms   10%  ·········▐█▌········
            └─ chat claude-sonnet-5           820 ms   42%  ···········▐████████    568 in  19 out  $0.001326

            """);
  }

  @Test
  void showsWhatAToolCostAndWhoseBudgetItPassed() {
    Spanmint spanmint =
        Spanmint.create(OpenTelemetrySdk.builder().setTracerProvider(provider).build());
    Runnable search = () -> spanmint.tool("search").run(tool -> tool.costUsd(0.005));

    spanmint
        .flow("desk")
        .budgetUsd(1)
        .run(flow -> spanmint.agent("helper").budgetUsd(0.001).run(agent -> search.run()));

    assertThat(lines())
        .allMatch(line -> line.contains("$0.005000"))
        .extracting(line -> line.endsWith("(over budget)"))
        .containsExactly(false, true, false);
  }

  @Test
  void showsCountsThatAreText() {
    for (String count : List.of("1080", "0", "none", "9".repeat(19))) {
      end(
          start("chat", NONE, 0)
              .setAttribute(GEN_AI_USAGE_INPUT_TOKENS.getKey(), count)
              .setAttribute(GEN_AI_USAGE_OUTPUT_TOKENS.getKey(), count),
          10);
    }

    assertThat(lines())
        .extracting(line -> line.substring(line.lastIndexOf('█') + 1).strip())
        .containsExactly("1,080 in  1,080 out", "", "", "");
  }

  @Test
  void drawsInAsciiAndSpellsOutWhatTheEncodingLacks() {
    provider = providerFor(TraceTreeExporter.create(out, US_ASCII));
    Span root = start("root", NONE, 0);
    Span child = start("café", root, 0);
    end(start("leaf", child, 0).setStatus(StatusCode.ERROR), 1500);
    end(child, 1500);
    end(start("last", root, 1500), 2000);
    end(root, 2000);

    assertThat(printed())
        .isEqualTo(
            """
            root          2,000 ms  100%  ####################
            |- caf\\u00e9  1,500 ms   75%  ###############.....
            |  `- leaf    1,500 ms   75%  ###############.....  << most of the time  ! error
            `- last         500 ms   25%  ...............#####

            """);
  }

  @Test
  void pointsAtTheSpanThatStalledAndNotAtThoseThatWaitedForIt() {
    Span agent = start("agent", NONE, 0);
    Span tool = start("tool", agent, 1000);
    end(start("initialize", tool, 1000), 28_000);
    end(start("tools/call", tool, 28_000), 28_005);
    end(tool, 28_005);
    end(agent, 30_000);

    assertThat(printed())
        .isEqualTo(
            """
            agent             30,000 ms  100%  ████████████████████
            └─ tool           27,005 ms   90%  ▐█████████████████▌·
               ├─ initialize  27,000 ms   90%  ▐█████████████████▌·  ◀ most of the time
               └─ tools/call     5.0 ms    0%  ··················▐·

            """);
  }

  @Test
  void countsOverlappingChildrenOnceInAParentsOwnTime() {
    Span root = start("root", NONE, 0);
    end(start("a", root, 0), 2000);
    end(start("b", root, 1000), 3000);
    end(root, 10_000);

    assertThat(lines().get(0)).endsWith("◀ most of the time: 7,000 ms of its own");
  }

  @Test
  void marksPartialTotalsAndSaysWhyACallIsUnpriced() {
    Span flow =
        start("flow", NONE, 0)
            .setAttribute(TOTAL_PARTIAL, true)
            .setAttribute(TOTAL_INPUT_TOKENS, 7L)
            .setAttribute(TOTAL_COST_USD, 0.5);
    end(start("chat", flow, 0).setAttribute(UNPRICED_REASON, "unknown_model"), 10);
    end(flow, 10);

    assertThat(lines().get(0)).contains("≥7 in", "≥$0.500000");
    assertThat(lines().get(1)).endsWith("(unpriced: unknown model)");
  }

  @Test
  void showsErrorsEstimatesAndHowSpansEnded() {
    Span flow = start("flow", NONE, 0).setAttribute(TOTAL_UNPRICED_CALLS, 2L);
    Span failed = start("a", flow, 0).setAttribute(ERROR_TYPE, "java.io.IOException");
    end(failed.setStatus(StatusCode.ERROR, "timed out"), 10);
    end(start("b", flow, 1).setAttribute(CANCELLED, true).setAttribute(ABANDONED, true), 10);
    end(start("c", flow, 2).setAttribute(GUARDRAIL_BLOCKED, true), 10);
    end(chat(flow, 3, 7, 0, 2e-8).setAttribute(USAGE_ESTIMATED, true), 10);
    end(flow, 10);

    assertThat(lines().get(0)).endsWith("█  (2 unpriced calls)");
    assertThat(lines().get(1)).endsWith("█  ✗ java.io.IOException: timed out");
    assertThat(lines().get(2)).endsWith("█  (cancelled, abandoned)");
    assertThat(lines().get(3)).endsWith("█  (blocked)");
    assertThat(lines().get(4)).endsWith("█  ~7 in  ~0 out  ~<$0.000001");
  }

  @Test
  void showsControlCharactersAsText() {
    Span span = start("a\033[2J\nb" + Character.toString(0x202e) + (char) 0xd800, NONE, 0);
    end(span.setStatus(StatusCode.ERROR, "x\r\u009by"), 1);

    assertThat(lines())
        .singleElement()
        .asString()
        .startsWith("a\\u001b[2J\\nb\\u202e\\ud800 ")
        .endsWith("error: x\\r\\u009by");
  }

  @Test
  void alignsWideCharactersAndShortensLongNames() {
    Span root = start("天気を調べる", NONE, 0);
    end(start("abc", root, 0), 10);
    end(root, 10);
    end(start("😀".repeat(100_000), NONE, 0), 10);

    assertThat(lines().get(0)).startsWith("天気を調べる  10 ms");
    assertThat(lines().get(1)).startsWith("└─ abc        10 ms");
    assertThat(lines().get(2)).startsWith("😀".repeat(38) + "...  10 ms");
  }

  @Test
  void colourChangesNothingButTheColour() {
    end(weatherTurn(), 1930);
    String plain = printed();
    out.setLength(0);
    provider = providerFor(new TraceTreeExporter(out, new Display(UTF_8, true)));

    end(weatherTurn(), 1930);

    assertThat(printed()).contains("\033[32m$0.002760\033[0m");
    assertThat(printed().replaceAll("\033\\[[0-9;]+m", "")).isEqualTo(plain);
  }

  @Test
  void colourNeedsACapableTerminalAndNoObjection() {
    assertThat(Display.allowsColour(Map.of("TERM", "xterm"))).isTrue();
    assertThat(Display.allowsColour(Map.of("TERM", "xterm", "NO_COLOR", ""))).isTrue();
    assertThat(Display.allowsColour(Map.of("WT_SESSION", "1"))).isTrue();
    assertThat(Display.allowsColour(Map.of("TERM", "xterm", "NO_COLOR", "1"))).isFalse();
    assertThat(Display.allowsColour(Map.of("TERM", "dumb"))).isFalse();
    assertThat(Display.allowsColour(Map.of())).isFalse();
  }

  @Test
  void printsAChildThatEndsAfterItsRootWithItsOwnChildren() {
    Span root = start("root", NONE, 0);
    Span late = start("late", root, 10);
    end(start("early grandchild", late, 10), 20);
    end(root, 30);
    assertThat(lines()).hasSize(1);

    end(late, 50);

    assertThat(lines()).hasSize(4);
    assertThat(lines().get(1)).isEqualTo("trace " + traceId(root) + ", ended late, under root");
    assertThat(lines().get(2)).startsWith("late ");
    assertThat(lines().get(3)).startsWith("└─ early grandchild ");
  }

  @Test
  void keepsALateChildInItsTreeWhenTheyArriveInOneBatch() {
    InMemorySpanExporter batch = InMemorySpanExporter.create();
    provider = providerFor(batch);
    Span root = start("root", NONE, 0);
    Span late = start("late", root, 50);
    end(root, 100);
    end(late, 200);

    TraceTreeExporter.create(out).export(batch.getFinishedSpanItems());

    assertThat(lines())
        .containsExactly(
            "root     100 ms  50%  ██████████··········",
            "└─ late  150 ms  75%  ·····███████████████");
  }

  @Test
  void printsEachRequestFromAnotherProcessAsItEnds() {
    String traceId = "4bf92f3577b34da6a3ce929d0e0e4736";
    Span caller =
        Span.wrap(
            SpanContext.createFromRemoteParent(
                traceId, "00f067aa0ba902b7", TraceFlags.getSampled(), TraceState.getDefault()));
    Span first = start("first", caller, 0);
    Span second = start("second", caller, 0);
    end(start("of second", second, 0), 10);
    end(first, 20);
    end(second, 30);

    String heading = "trace " + traceId + ", called from another process";
    assertThat(lines())
        .map(line -> line.replaceAll(" +\\d+ ms.*", ""))
        .containsExactly(heading, "first", heading, "second", "└─ of second");
  }

  @Test
  void printsWhatStillWaitsAtShutdown() {
    Span root = start("never ends", NONE, 0);
    Span child = start("child", root, 0);
    end(start("grandchild", child, 0), 10);
    end(child, 20);
    provider.forceFlush();
    assertThat(printed()).isEmpty();

    provider.shutdown();

    assertThat(lines())
        .map(line -> line.replaceAll(" +\\d+ ms.*", ""))
        .containsExactly(
            "trace " + traceId(root) + ", incomplete: no root has ended",
            "(span " + root.getSpanContext().getSpanId() + ")",
            "└─ child",
            "   └─ grandchild");
  }

  @Test
  void letsGoOfSpansWhoseRootDoesNotEndButNotOfOtherTraces() {
    Span endless = start("endless", NONE, 0);
    end(start("tick", endless, 0), 1);
    Span agent = weatherTurn();
    for (int i = 1; i < 20_010; i++) {
      end(start("tick", endless, i), i + 1);
    }
    assertThat(printed()).contains("incomplete", "└─ 19,899 more spans").doesNotContain("chat");
    out.setLength(0);

    end(agent, 1930);
    assertThat(lines()).hasSize(4);
    out.setLength(0);

    end(endless, 20_010);
    assertThat(lines()).hasSize(2 + 12);
    assertThat(lines().get(0)).doesNotContain("most of the time");
    assertThat(lines().get(1)).startsWith("├─ (spans printed earlier)  19,998 ms");
  }

  @Test
  void aHugeTreeKeepsItsStallAndItsFailures() {
    Span root = start("root", NONE, 0);
    for (int i = 0; i < 5000; i++) {
      Span span = start("call " + i, root, i);
      end(i % 25 == 0 ? span.setStatus(StatusCode.ERROR) : span, i + 1);
    }
    end(start("stalled", root, 5000), 60_000);
    end(root, 60_000);

    assertThat(lines()).hasSize(101).filteredOn(line -> line.contains("✗")).hasSize(98);
    assertThat(lines().get(99)).startsWith("├─ stalled").endsWith("◀ most of the time");
    assertThat(lines().get(100)).isEqualTo("└─ 4,902 more spans, 102 failed");
  }

  @Test
  void aVeryDeepTreeStaysNarrowAndStillShowsItsStall() {
    Deque<Span> open = new ArrayDeque<>(List.of(start("root", NONE, 0)));
    for (int depth = 1; depth <= 15_000; depth++) {
      open.push(start("level " + depth, open.peek(), 0));
    }
    open.forEach(span -> end(span, 5000));

    assertThat(lines()).hasSize(102).allMatch(line -> line.length() < 120);
    assertThat(lines().get(13).strip()).startsWith("└─ [13] level 13 ");
    assertThat(lines().get(100).strip()).isEqualTo("└─ [100] 14,901 more spans");
    assertThat(lines().get(101)).startsWith("(further down) level 15000").endsWith("of the time");
  }

  @Test
  void aSpanOfNoDurationIsStillDrawn() {
    end(start("instant", NONE, 5), 5);

    assertThat(lines()).containsExactly("instant  0.0 ms  100%  ▌···················");
  }

  @Test
  void tracesFromManyThreadsDoNotMix() {
    IntStream.range(0, 200)
        .parallel()
        .forEach(
            i -> {
              Span root = start("root" + i, NONE, 0);
              end(start("child" + i, root, 0), 10);
              end(root, 10);
            });

    assertThat(printed().split("\n\n"))
        .hasSize(200)
        .allMatch(tree -> tree.matches("root(\\d+) .*\n└─ child\\1 .*"));
  }

  @Test
  void reportsOutputThatFailsAndExportsAfterShutdown() {
    var span = List.of(((ReadableSpan) start("root", NONE, 0)).toSpanData());
    assertThat(TraceTreeExporter.create(new PipedWriter()).export(span).getFailureThrowable())
        .isInstanceOf(IOException.class);

    TraceTreeExporter closed = TraceTreeExporter.create(out);
    closed.shutdown();
    assertThat(closed.export(span).isSuccess()).isFalse();
    assertThat(printed()).isEmpty();
  }

  /** Returns the root, which has not ended. */
  private Span weatherTurn() {
    Span agent =
        start("invoke_agent weather-assistant", NONE, 0)
            .setAttribute(TOTAL_INPUT_TOKENS, 1080L)
            .setAttribute(TOTAL_OUTPUT_TOKENS, 60L)
            .setAttribute(TOTAL_COST_USD, 0.00276);
    end(chat(agent, 0, 512, 41, 0.001434), 910);
    end(start("execute_tool get_weather", agent, 915), 1105);
    end(chat(agent, 1110, 568, 19, 0.001326), 1930);
    return agent;
  }

  private Span chat(Span parent, long millis, long input, long output, double cost) {
    return start("chat claude-sonnet-5", parent, millis)
        .setAttribute(GEN_AI_USAGE_INPUT_TOKENS, input)
        .setAttribute(GEN_AI_USAGE_OUTPUT_TOKENS, output)
        .setAttribute(COST_USD, cost);
  }

  private Span start(String name, Span parent, long millis) {
    return provider
        .get("test")
        .spanBuilder(name)
        .setParent(Context.root().with(parent))
        .setStartTimestamp(EPOCH + millis, MILLISECONDS)
        .startSpan();
  }

  private static void end(Span span, long millis) {
    span.end(EPOCH + millis, MILLISECONDS);
  }

  private static String traceId(Span span) {
    return span.getSpanContext().getTraceId();
  }

  private static SdkTracerProvider providerFor(SpanExporter exporter) {
    return SdkTracerProvider.builder()
        .addSpanProcessor(SimpleSpanProcessor.create(exporter))
        .build();
  }

  private String printed() {
    return out.toString().replace(System.lineSeparator(), "\n");
  }

  private List<String> lines() {
    return printed().lines().filter(line -> !line.isEmpty()).toList();
  }
}
