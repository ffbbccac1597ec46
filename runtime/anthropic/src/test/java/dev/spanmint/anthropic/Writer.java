package dev.spanmint.anthropic;

import com.anthropic.client.AnthropicClient;
import com.anthropic.client.AnthropicClientAsync;
import com.anthropic.core.http.AsyncStreamResponse;
import com.anthropic.core.http.StreamResponse;
import com.anthropic.models.messages.RawMessageStreamEvent;
import dev.spanmint.annotations.Agent;

/** An agent that returns the client's streams. */
@SuppressWarnings("MustBeClosedChecker")
class Writer {
  @Agent
  StreamResponse<RawMessageStreamEvent> write(AnthropicClient client) {
    return client.messages().createStreaming(ClientFixture.request().build());
  }

  @Agent
  AsyncStreamResponse<RawMessageStreamEvent> writeLater(AnthropicClientAsync client) {
    return client.messages().createStreaming(ClientFixture.request().build());
  }
}
