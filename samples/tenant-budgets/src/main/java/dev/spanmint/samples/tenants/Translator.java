package dev.spanmint.samples.tenants;

import static java.util.stream.Collectors.joining;

import com.anthropic.client.AnthropicClient;
import com.anthropic.core.http.StreamResponse;
import com.anthropic.models.messages.MessageCreateParams;
import com.anthropic.models.messages.RawMessageStreamEvent;
import com.anthropic.models.messages.TextDelta;
import dev.spanmint.ChatSpan;
import dev.spanmint.annotations.Agent;
import dev.spanmint.annotations.Chat;
import dev.spanmint.samples.kit.Latency;
import dev.spanmint.usage.Usage;

/** A sub-agent that knows nothing of tenants or budgets, and yet counts towards both. */
@Agent(name = "translator")
public class Translator {
  private final AnthropicClient claude;

  public Translator(AnthropicClient claude) {
    this.claude = claude;
  }

  public String toEnglish(String text) {
    MessageCreateParams request =
        MessageCreateParams.builder()
            .model("claude-haiku-4-5")
            .maxTokens(1024)
            .system("Translate from " + languageOf(text) + " to English.")
            .addUserMessage(text)
            .build();
    try (StreamResponse<RawMessageStreamEvent> events =
        claude.messages().createStreaming(request)) {
      return events.stream()
          .flatMap(event -> event.contentBlockDelta().stream())
          .flatMap(event -> event.delta().text().stream())
          .map(TextDelta::text)
          .collect(joining());
    }
  }

  /** Stands for a model of our own, which is in no price table. */
  @Chat(provider = "in-house", model = "language-id", prompt = "detect", promptVersion = "2")
  String languageOf(String text) {
    Latency.pause(30);
    ChatSpan.current().usage(Usage.of(24, 1));
    return "German";
  }
}
