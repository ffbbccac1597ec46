package dev.spanmint.soak.adapters;

import com.anthropic.client.AnthropicClient;
import com.anthropic.client.okhttp.AnthropicOkHttpClient;
import com.anthropic.models.messages.MessageCreateParams;
import dev.spanmint.anthropic.AnthropicTracing;
import dev.spanmint.soak.Fate;

final class Anthropic extends ClientScenario {
  private final AnthropicClient client =
      AnthropicTracing.wrap(
          spanmint,
          AnthropicOkHttpClient.builder().baseUrl(standIn.url()).apiKey(StandIn.KEY).build());

  Anthropic() {
    super(Format.ANTHROPIC, "chat m", /* canBeAbandoned= */ true);
  }

  @Override
  void call(String prompt, boolean async) {
    if (async) {
      client.async().messages().create(request(prompt)).join();
    } else {
      client.messages().create(request(prompt));
    }
  }

  @Override
  @SuppressWarnings("MustBeClosedChecker") // Some turns drop the stream on purpose.
  void stream(String prompt, Fate fate) {
    var events = client.messages().createStreaming(request(prompt));
    read(events.stream().iterator(), events, fate);
  }

  private static MessageCreateParams request(String prompt) {
    return MessageCreateParams.builder().model("m").maxTokens(9).addUserMessage(prompt).build();
  }

  @Override
  public void close() {
    client.close();
    standIn.close();
  }
}
