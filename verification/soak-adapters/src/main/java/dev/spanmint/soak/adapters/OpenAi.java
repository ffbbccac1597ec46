package dev.spanmint.soak.adapters;

import com.openai.client.OpenAIClient;
import com.openai.client.okhttp.OpenAIOkHttpClient;
import com.openai.models.chat.completions.ChatCompletionCreateParams;
import dev.spanmint.openai.OpenAiTracing;
import dev.spanmint.soak.Fate;

final class OpenAi extends ClientScenario {
  private final OpenAIClient client =
      OpenAiTracing.wrap(
          spanmint,
          OpenAIOkHttpClient.builder().baseUrl(standIn.url()).apiKey(StandIn.KEY).build());

  OpenAi() {
    super(Format.OPENAI, "chat m", /* canBeAbandoned= */ true);
  }

  @Override
  void call(String prompt, boolean async) {
    if (async) {
      client.async().chat().completions().create(request(prompt)).join();
    } else {
      client.chat().completions().create(request(prompt));
    }
  }

  @Override
  @SuppressWarnings("MustBeClosedChecker") // Some turns drop the stream on purpose.
  void stream(String prompt, Fate fate) {
    var events = client.chat().completions().createStreaming(request(prompt));
    read(events.stream().iterator(), events, fate);
  }

  private static ChatCompletionCreateParams request(String prompt) {
    return ChatCompletionCreateParams.builder().model("m").addUserMessage(prompt).build();
  }

  @Override
  public void close() {
    client.close();
    standIn.close();
  }
}
