package dev.spanmint.benchmarks;

import dev.spanmint.annotations.Agent;
import dev.spanmint.annotations.Chat;
import dev.spanmint.annotations.ConversationId;
import dev.spanmint.annotations.ResultAttribute;
import dev.spanmint.annotations.Tool;

/** The program that every tracer traces. It does no work, so only tracing is measured. */
@Agent(name = "assistant")
public class Assistant implements Assistance {
  /** What a model answered. */
  public record Reply(String text, long inputTokens, long outputTokens) {}

  private final Reply reply = new Reply("Sunny.", 512, 41);

  /** Proxies miss calls on {@code this}, so theirs are sent back through the proxy. */
  Assistant self = this;

  @Override
  public String ask(@ConversationId String conversation, String question) {
    return self.chat(self.weather(self.chat(question).text())).text();
  }

  @Chat(provider = "anthropic", model = "claude-sonnet-5")
  @ResultAttribute(key = "gen_ai.usage.input_tokens", from = "inputTokens")
  @ResultAttribute(key = "gen_ai.usage.output_tokens", from = "outputTokens")
  @Override
  public Reply chat(String prompt) {
    return reply;
  }

  @Tool(name = "get_weather")
  @Override
  public String weather(String city) {
    return reply.text();
  }
}
