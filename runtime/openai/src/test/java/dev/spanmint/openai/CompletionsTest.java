package dev.spanmint.openai;

import static org.assertj.core.api.Assertions.assertThat;

import com.openai.models.completions.CompletionCreateParams;
import dev.spanmint.fixtures.Telemetry;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The older Completions API. */
class CompletionsTest extends ClientFixture {
  private static final CompletionCreateParams PROMPT =
      CompletionCreateParams.builder()
          .model("gpt-3.5-turbo-instruct")
          .prompt("Once upon")
          .maxTokens(600)
          .build();

  @Test
  void isPriced() {
    server.reply(piece("a time", "'stop'", "{" + USAGE + "}"));

    client.completions().create(PROMPT);

    assertThat(telemetry.attributes("text_completion gpt-3.5-turbo-instruct"))
        .containsEntry("gen_ai.request.max_tokens", 600L)
        .containsEntry("spanmint.cost_usd", 0.0025)
        .doesNotContainKey("openai.api.type");
    assertThat(telemetry.everything()).doesNotContain("Once upon", "a time");
  }

  @Test
  void aStreamIsCaptured() {
    server.stream(
        List.of(piece("a ", "null", "null"), piece("time", "'stop'", "null"), USAGE_CHUNK, DONE));

    try (var stream = capturing().completions().createStreaming(PROMPT)) {
      assertThat(stream.stream().toList()).hasSize(3);
    }

    assertThat(Telemetry.tokens(telemetry.onlySpan())).isEqualTo("1000/500");
    assertThat(telemetry.everything()).contains("Once upon", "a time");
  }

  private static String piece(String text, String reason, String usage) {
    return "{'id':'c1','model':'gpt-3.5-turbo-instruct','choices':[{'index':0,'text':'%s','finish_reason':%s}],'usage':%s}"
        .formatted(text, reason, usage);
  }
}
