package dev.spanmint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  private static final String CAPTURE = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_CONTENT";
  private static final String CAPTURE_MESSAGE =
      "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT";

  @AutoClose final Telemetry telemetry = new Telemetry();

  @ParameterizedTest
  @CsvSource({
    "SPAN_ONLY,true,0",
    "span_and_event,true,0",
    "true,true,0",
    "EVENT_ONLY,false,0",
    "false,false,0",
    "'',false,0",
    "' Span_Only ',true,1",
    "ture,false,1",
    "yes,false,1",
    "SPAN-ONLY,false,1"
  })
  void anOddValueDoesTheSafeThingAndSaysSoOnce(String value, boolean captures, int warnings) {
    Spanmint spanmint = with(Map.of(CAPTURE, value));

    assertThat(List.of(captures(spanmint), captures(spanmint))).containsOnly(captures);
    assertThat(telemetry.logged).hasSize(warnings).allMatch(line -> line.contains(CAPTURE));
  }

  @Test
  void aMisspeltNameIsReported() {
    assertThat(captures(with(Map.of("OTEL_INSTRUMENTATION_GENAI_CAPTURE_CONTENTS", "true"))))
        .isFalse();
    assertThat(telemetry.logged)
        .singleElement()
        .asString()
        .contains("Did you mean " + CAPTURE + "?");
  }

  @Test
  void theBuilderWinsOverTheNewVariableAndThatOverTheOld() {
    assertThat(captures(with(Map.of(CAPTURE_MESSAGE, "true")))).isTrue();
    assertThat(captures(with(Map.of(CAPTURE_MESSAGE, "true", CAPTURE, "NO_CONTENT")))).isFalse();
    assertThat(
            captures(
                Spanmint.builder(telemetry.sdk)
                    .captureContent(false)
                    .build(Map.of(CAPTURE, "true"), new Properties())))
        .isFalse();
  }

  @Test
  void aSystemPropertyWinsOverItsVariable() {
    Properties properties = new Properties();
    properties.setProperty("otel.instrumentation.genai.capture-message-content", "true");

    assertThat(
            captures(
                Spanmint.builder(telemetry.sdk)
                    .build(Map.of(CAPTURE_MESSAGE, "false"), properties)))
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "'database,gen_ai_latest_experimental',GENAI_0_1,0",
    "http,V1_41,0",
    "' Gen_AI_latest_experimental',GENAI_0_1,1",
    "genai_latest_experimental,V1_41,1"
  })
  void theEnvironmentChoosesTheEdition(String value, Conventions conventions, int warnings) {
    assertThat(with(Map.of("OTEL_SEMCONV_STABILITY_OPT_IN", value)).conventions())
        .isEqualTo(conventions);
    assertThat(telemetry.logged).hasSize(warnings);
  }

  @Test
  void exceptionsCanGoToBothSignals() {
    with(Map.of("OTEL_SEMCONV_EXCEPTION_SIGNAL_OPT_IN", "logs/dup"))
        .chat("acme", "m")
        .start()
        .fail(new IOException());

    assertThat(telemetry.span("chat m").getEvents()).hasSize(1);
    assertThat(telemetry.events("gen_ai.client.operation.exception")).hasSize(1);
  }

  @Test
  void aBadSettingThrowsAtSetUp(@TempDir Path folder) {
    String missing = folder.resolve("missing.json").toString();

    assertThatThrownBy(() -> Spanmint.builder(telemetry.sdk).maxContentLength(0))
        .hasMessage("maxContentLength must be at least 64, not 0");
    assertThatThrownBy(() -> with(Map.of("SPANMINT_PRICE_FILE", missing)))
        .hasMessageContaining("missing.json");
  }

  private Spanmint with(Map<String, String> variables) {
    return Spanmint.builder(telemetry.sdk).build(variables, new Properties());
  }

  private static boolean captures(Spanmint spanmint) {
    return spanmint.tool("t").call(ToolSpan::wantsContent);
  }
}
