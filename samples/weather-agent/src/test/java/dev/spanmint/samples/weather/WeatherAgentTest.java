package dev.spanmint.samples.weather;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_INPUT_TOKENS;
import static io.opentelemetry.sdk.testing.assertj.OpenTelemetryAssertions.assertThat;

import dev.spanmint.Spanmint;
import dev.spanmint.anthropic.AnthropicTracing;
import dev.spanmint.fixtures.SampleRun;
import dev.spanmint.samples.kit.Claude;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("slow")
class WeatherAgentTest {
  /** It registers itself as the global, which the Anthropic client would trace to. */
  @RegisterExtension static final OpenTelemetryExtension OTEL = OpenTelemetryExtension.create();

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
  void emitsFourSpansOfOneConversationWithoutContent() throws Exception {
    Spanmint spanmint = Spanmint.builder(OTEL.getOpenTelemetry()).captureContent(false).build();
    try (Claude claude = Claude.scripted(Main::scriptedReply)) {
      new TracedWeatherAgent(spanmint, AnthropicTracing.wrap(spanmint, claude.client()))
          .ask("c-1", "Is it warm in Oslo?");
    }

    OTEL.assertTraces()
        .hasTracesSatisfyingExactly(
            trace ->
                trace.hasSpansSatisfyingExactly(
                    agent -> agent.hasName("invoke_agent weather-assistant").hasNoParent(),
                    chat ->
                        chat.hasParent(trace.getSpan(0))
                            .hasAttribute(GEN_AI_USAGE_INPUT_TOKENS, 512L),
                    tool ->
                        tool.hasParent(trace.getSpan(0))
                            .hasAttribute(GEN_AI_TOOL_CALL_ID, "toolu_1_0"),
                    chat ->
                        chat.hasParent(trace.getSpan(0))
                            .hasAttribute(GEN_AI_USAGE_INPUT_TOKENS, 568L)));
    assertThat(OTEL.getSpans())
        .allSatisfy(span -> assertThat(span).hasAttribute(GEN_AI_CONVERSATION_ID, "c-1"))
        .noneMatch(span -> span.toString().contains("Oslo"));
  }
}
