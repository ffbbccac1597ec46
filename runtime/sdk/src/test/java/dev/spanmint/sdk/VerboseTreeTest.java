package dev.spanmint.sdk;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.sdk.internal.TerminalText;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VerboseTreeTest {
  private static final String INPUT = "gen_ai.input.messages";

  private final StringBuilder out = new StringBuilder();
  private final SdkTracerProvider provider =
      SdkTracerProvider.builder()
          .addSpanProcessor(SimpleSpanProcessor.create(TraceTreeExporter.create(out).verbose()))
          .build();

  @Test
  void showsAttributesTheConversationAndErrorsUnderEachSpan() {
    Span agent = start("agent", Span.getInvalid()).setAttribute("user.id", "u-7");
    end(
        start("chat", agent)
            .setAttribute("rate", 0.00041)
            .setAttribute("gen_ai.system_instructions", "[" + text("Be brief.") + "]")
            .setAttribute(INPUT, "[" + message("Rain in Oslo?\\nOr snow?") + "]")
            .setAttribute(
                "gen_ai.output.messages",
                """
                [{"role":"assistant","parts":[
                  {"type":"tool_call","name":"weather","arguments":{"city":"Oslo"}}]}]"""));
    Attributes exception =
        Attributes.builder().put("exception.stacktrace", "Timeout\n\tat Station.read\n").build();
    end(
        start("tool", agent)
            .setStatus(StatusCode.ERROR, "no reply")
            .addEvent("exception", exception, 1_050, MILLISECONDS));
    end(agent);

    assertThat(out.toString().lines().map(line -> line.replaceAll(" +100 ms.*█", "")))
        .containsExactly(
            "agent",
            "│    user.id  u-7",
            "│",
            "├─ chat",
            "│       rate  0.00041",
            "│",
            "│       system     Be brief.",
            "│       user       Rain in Oslo?",
            "│                  Or snow?",
            "│       assistant  calls weather({\"city\":\"Oslo\"})",
            "│",
            "└─ tool  ✗ error: no reply",
            "        event                 exception, after 50 ms",
            "        exception.stacktrace  Timeout",
            "                                at Station.read",
            "");
  }

  @Test
  void spellsOutControlCharactersInKeysValuesAndMessages() {
    end(
        start("span", Span.getInvalid())
            .setAttribute("k\033[2J\n", "a\rb\033]0;title\007\u202e\nforged")
            .setAttribute(INPUT, "[" + message("\\u001b[31m\\u009b") + "]"));

    assertThat(out.toString())
        .contains("k\\u001b[2J\\n  a\\rb\\u001b]0;title\\u0007\\u202e", "\\u001b[31m\\u009b")
        .doesNotContain("\033", "\nforged");
  }

  @Test
  void wrapsAndCutsALongValue() {
    end(
        start("span", Span.getInvalid())
            .setAttribute("a", "word ".repeat(200_000))
            .setAttribute("b", "x" + "🙂".repeat(1_000))
            .setAttribute("c", "line\n".repeat(100)));

    assertThat(out.toString().lines())
        .hasSizeLessThan(45)
        .allSatisfy(line -> assertThat(TerminalText.width(line)).isLessThanOrEqualTo(108));
    assertThat(out.toString().replaceAll("\\s+", " "))
        .contains("(999,000 more characters)", "(501 more characters)", "(441 more")
        .doesNotContain("\\ud83d", "wor d");
  }

  @Test
  void showsTheRestOfAnErrorThatItsLineCuts() {
    end(start("tool", Span.getInvalid()).setStatus(StatusCode.ERROR, "x".repeat(80) + " timeout"));

    assertThat(out.toString()).containsPattern("status  x{80} timeout");
  }

  @Test
  void keepsBothEndsOfALongConversation() {
    String messages =
        IntStream.range(0, 2_000).mapToObj(i -> message("turn " + i + ".")).collect(joining(","));

    end(start("chat", Span.getInvalid()).setAttribute(INPUT, "[" + messages + "]"));

    assertThat(out.toString())
        .contains("turn 0.", " more)", "turn 1999.")
        .doesNotContain("turn 1000.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "[{\"role\":\"us", "[", "[1]", "{}", "[{\"parts\":7}]"})
  void showsMessagesOfAnotherShapeAsTheyAre(String value) {
    end(start("chat", Span.getInvalid()).setAttribute(INPUT, value));

    assertThat(out.toString()).contains(INPUT + "  " + value);
  }

  private static String message(String content) {
    return "{\"role\":\"user\",\"parts\":[" + text(content) + "]}";
  }

  private static String text(String content) {
    return "{\"type\":\"text\",\"content\":\"" + content + "\"}";
  }

  private Span start(String name, Span parent) {
    return provider
        .get("test")
        .spanBuilder(name)
        .setParent(Context.root().with(parent))
        .setStartTimestamp(1_000, MILLISECONDS)
        .startSpan();
  }

  private static void end(Span span) {
    span.end(1_100, MILLISECONDS);
  }
}
