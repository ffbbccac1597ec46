package dev.spanmint.soak.adapters;

import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import dev.spanmint.gemini.GeminiTracing;
import dev.spanmint.soak.Fate;

final class Gemini extends ClientScenario {
  private final Client client =
      Client.builder()
          .vertexAI(false)
          .apiKey(StandIn.KEY)
          .httpOptions(HttpOptions.builder().baseUrl(standIn.url()).build())
          .clientOptions(GeminiTracing.options(spanmint))
          .build();

  Gemini() {
    super(Format.GEMINI, "generate_content m", /* canBeAbandoned= */ true);
  }

  @Override
  void call(String prompt, boolean async) {
    if (async) {
      client.async.models.generateContent("m", prompt, null).join();
    } else {
      client.models.generateContent("m", prompt, null);
    }
  }

  @Override
  void stream(String prompt, Fate fate) {
    var events = client.models.generateContentStream("m", prompt, null);
    read(events.iterator(), events, fate);
  }

  @Override
  public void close() {
    client.close();
    standIn.close();
  }
}
