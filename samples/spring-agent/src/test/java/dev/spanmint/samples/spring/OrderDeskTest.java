package dev.spanmint.samples.spring;

import static dev.spanmint.testing.SpanmintAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.ModelPrice;
import dev.spanmint.samples.kit.Reply;
import dev.spanmint.samples.kit.StandIn;
import dev.spanmint.springboot.SpanmintCustomizer;
import dev.spanmint.testing.AutoConfigureTraceRecorder;
import dev.spanmint.testing.TraceRecorder;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import org.springframework.test.context.bean.override.convention.TestBean;

@Tag("slow")
@SpringBootTest
@AutoConfigureTraceRecorder
class OrderDeskTest {
  @Autowired TraceRecorder recorder;
  @Autowired OrderDesk desk;
  @AutoClose static StandIn standIn;

  /** The sample's own would send spans wherever a developer's environment says. */
  @TestBean SpanExporter exporter;

  static SpanExporter exporter() {
    return SpanExporter.composite();
  }

  @DynamicPropertySource
  static void talkToAStandIn(DynamicPropertyRegistry properties) throws IOException {
    standIn =
        StandIn.start(
            request ->
                request.toolResults().isEmpty()
                    ? Reply.toolCall("track", Map.of("order", "1042")).usage(430, 38)
                    : Reply.text("It has left.").usage(495, 17));
    properties.add("spring.ai.anthropic.base-url", standIn::baseUrl);
    properties.add("spring.ai.anthropic.api-key", () -> "stand-in");
  }

  @TestConfiguration
  static class Prices {
    @Bean
    SpanmintCustomizer prices() {
      return settings ->
          settings.price("anthropic", "claude-sonnet-5", ModelPrice.perMillionTokens(20, 100));
    }
  }

  @Test
  void tracksTheOrder() {
    desk.ask("c-1", "Where is order 1042?");

    assertThatTheOrderWasTracked();
  }

  @Test
  void tracksTheOrderInAStream() {
    desk.stream("c-1", "Where is order 1042?").subscribe();

    assertThatTheOrderWasTracked();
  }

  private void assertThatTheOrderWasTracked() {
    assertThat(recorder.lastTurn())
        .calledToolsExactly("track")
        .calledTool("track", Map.of("order", "1042"))
        .hasModelCalls(2)
        .usesTokens(925, 55)
        .costs(0.024)
        .hasNoErrors();
    assertThat(recorder.turns()).hasSize(1);
  }
}
