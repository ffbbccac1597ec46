package dev.spanmint.anthropic;

import com.anthropic.core.http.AsyncStreamResponse;
import com.anthropic.core.http.StreamResponse;
import dev.spanmint.generated.Invocation;
import dev.spanmint.internal.clients.ClientStream;

/**
 * Keeps a traced method's span open until one of the Anthropic client's streams is exhausted, fails
 * or is closed. Generated wrappers call this, so it stays binary compatible. A null stream ends the
 * span.
 */
public final class AnthropicStreams {
  private AnthropicStreams() {}

  /** Returns a stream of the same elements, which takes charge of ending the span. */
  public static <E> StreamResponse<E> returned(Invocation call, StreamResponse<E> stream) {
    return ClientStream.<E, StreamResponse<E>>traceResult(call, stream, TracedStream::new);
  }

  /** Returns a stream of the same elements, which takes charge of ending the span. */
  public static <E> AsyncStreamResponse<E> returned(
      Invocation call, AsyncStreamResponse<E> stream) {
    return ClientStream.<E, AsyncStreamResponse<E>>traceResult(
        call, stream, TracedAsyncStream::new);
  }
}
