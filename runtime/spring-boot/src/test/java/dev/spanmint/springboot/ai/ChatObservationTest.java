package dev.spanmint.springboot.ai;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.fixtures.Telemetry;
import io.opentelemetry.context.Context;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.chat.metadata.ChatResponseMetadata;
import org.springframework.ai.chat.metadata.DefaultUsage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.observation.ChatModelObservationContext;
import org.springframework.ai.chat.prompt.Prompt;

/** Calls whose client is out of reach, so that Spring AI's counts are all there is. */
class ChatObservationTest {
  private final Telemetry telemetry = new Telemetry();

  @ParameterizedTest
  @CsvSource({"google_genai, 100, 920", "bedrock_converse, , 20", "anthropic, , 20"})
  void whatOnlyTheTotalHasIsOutputUnlessItIsCachedInput(String provider, Long input, long output) {
    var call =
        ChatModelObservationContext.builder()
            .prompt(new Prompt("Hello"))
            .provider(provider)
            .build();
    call.setResponse(
        new ChatResponse(
            List.of(),
            ChatResponseMetadata.builder().usage(new DefaultUsage(100, 20, 1020)).build()));

    ChatObservation.of(call, telemetry.builder().build(), Context.root(), new RunningTotals())
        .stop();

    Map<String, Object> chat = Telemetry.attributes(telemetry.onlySpan());
    assertThat(chat.get("gen_ai.usage.input_tokens")).isEqualTo(input);
    assertThat(chat).containsEntry("gen_ai.usage.output_tokens", output);
  }
}
