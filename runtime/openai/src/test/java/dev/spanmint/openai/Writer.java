package dev.spanmint.openai;

import com.openai.client.OpenAIClient;
import com.openai.core.http.AsyncStreamResponse;
import com.openai.core.http.StreamResponse;
import com.openai.models.chat.completions.ChatCompletionChunk;
import dev.spanmint.annotations.Agent;
import dev.spanmint.annotations.ResultAttribute;

/** An agent that returns the client's streams. */
@SuppressWarnings("MustBeClosedChecker")
class Writer {
  private final OpenAIClient client;

  Writer(OpenAIClient client) {
    this.client = client;
  }

  @Agent
  @ResultAttribute(key = "writer.last_id", from = "id")
  StreamResponse<ChatCompletionChunk> write() {
    return client.chat().completions().createStreaming(ClientFixture.chat().build());
  }

  @Agent
  AsyncStreamResponse<ChatCompletionChunk> writeLater() {
    return client.async().chat().completions().createStreaming(ClientFixture.chat().build());
  }

  @Agent
  StreamResponse<ChatCompletionChunk> refuse() {
    return null;
  }
}
