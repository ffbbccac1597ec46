package dev.spanmint.samples.weather;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_ID;
import static dev.spanmint.testing.SpanmintAssertions.assertThat;
import static io.opentelemetry.sdk.testing.assertj.OpenTelemetryAssertions.assertThat;

import dev.spanmint.ModelPrice;
import dev.spanmint.Spanmint;
import dev.spanmint.anthropic.AnthropicTracing;
import dev.spanmint.fixtures.SampleRun;
import dev.spanmint.samples.kit.Claude;
import dev.spanmint.testing.SpanmintExtension;
import dev.spanmint.testing.TraceRecorder;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("slow")
class WeatherAgentTest {
  @RegisterExtension
  static final SpanmintExtension PRICED =
      new SpanmintExtension(
          settings ->
              settings.price("anthropic", "claude-sonnet-5", ModelPrice.perMillionTokens(20, 100)));

  /** It registers itself as the global, which the Anthropic client would trace to. */
  @RegisterExtension static final OpenTelemetryExtension GLOBAL = OpenTelemetryExtension.create();

  @Test
  void printsTheTreeAndTheAnswerAndAKeyAloneDoesNotGoLive() throws Exception {
    // Were the sample to go live, it would meet a base URL that no client can call.
    Map<String, String> key = Map.of("ANTHROPIC_API_KEY", "unused", "ANTHROPIC_BASE_URL", "none");

    SampleRun run = SampleRun.of(Main.class, key, "What's the weather in Buenos Aires?");

    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(run.err()).contains("scripted stand-in").hasLineCount(1);
    assertThat(run.untimedLines())
        .containsExactly(
            "invoke_agent weather-assistant  1,080 in  60 out  $0.027600",
            "├─ chat claude-sonnet-5  512 in  41 out  $0.014340",
            "├─ execute_tool get_weather",
            "└─ chat claude-sonnet-5  568 in  19 out  $0.013260",
            "",
            "It is 24 degrees and sunny in Buenos Aires.");
  }

  @Test
  void goingLiveWithoutAKeySaysWhatIsMissing() throws Exception {
    SampleRun run = SampleRun.of(Main.class, Map.of("JDK_JAVA_OPTIONS", "-Dlive=true"));

    assertThat(run.exitCode()).isOne();
    assertThat(run.err()).contains("-Dlive needs a key in ANTHROPIC_API_KEY");
  }

  @Test
  void looksUpTheCityWithinItsBudget(TraceRecorder recorder) throws Exception {
    ask(recorder.spanmint(), "Is it warm in Oslo?");

    assertThat(recorder.lastTurn())
        .calledTool("get_weather", Map.of("city", "Oslo"))
        .hasModelCalls(2)
        .costsLessThan(0.05)
        .hasNoErrors();
  }

  @Test
  void emitsFourSpansOfOneConversationWithoutContent() throws Exception {
    TraceRecorder recorder = TraceRecorder.create(settings -> settings.captureContent(false));
    ask(recorder.spanmint(), "Is it warm in Oslo?");

    assertThat(recorder.lastTurn())
        .usesTokens(1080, 60)
        .hasShape(
            """
            invoke_agent weather-assistant
              chat claude-sonnet-5
              execute_tool get_weather
              chat claude-sonnet-5
            """);
    assertThat(recorder.lastTurn().spans())
        .allSatisfy(span -> assertThat(span).hasAttribute(GEN_AI_CONVERSATION_ID, "c-1"))
        .anySatisfy(span -> assertThat(span).hasAttribute(GEN_AI_TOOL_CALL_ID, "toolu_1_0"))
        .noneMatch(span -> span.toString().contains("Oslo"));
    assertThat(GLOBAL.getSpans()).isEmpty();
  }

  private static void ask(Spanmint spanmint, String question) throws Exception {
    try (Claude claude = Claude.scripted(request -> Main.scriptedReply(request).afterMillis(0))) {
      new TracedWeatherAgent(spanmint, AnthropicTracing.wrap(spanmint, claude.client()))
          .ask("c-1", question);
    }
  }
}
