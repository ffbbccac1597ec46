package dev.spanmint.anthropic;

import com.anthropic.client.AnthropicClient;
import com.anthropic.client.AnthropicClientImpl;
import com.anthropic.core.ClientOptions;
import com.anthropic.core.LogLevel;
import com.anthropic.core.RequestOptions;
import com.anthropic.core.http.Headers;
import com.anthropic.core.http.HttpClient;
import com.anthropic.core.http.HttpRequest;
import com.anthropic.core.http.HttpResponse;
import com.anthropic.errors.AnthropicException;
import com.anthropic.models.messages.MessageCreateParams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Enough of a reply to learn what the client threw for it. The client shows its exception to
 * neither its tracer nor an interceptor, and which class it picks changes between versions. So a
 * second client, which has no network, is given the same reply and throws a copy.
 */
final class RecordedReply implements HttpResponse {
  /** An error is the last thing that a server says, so the end of a body will do. */
  private static final int TAIL_BYTES = 32_768;

  private final int statusCode;
  private final Headers headers;
  private final ByteArrayOutputStream tail = new ByteArrayOutputStream();
  private volatile @Nullable IOException broken;

  RecordedReply(HttpResponse response) {
    statusCode = response.statusCode();
    headers = response.headers();
  }

  /** Returns the same bytes, and notes how they end. */
  InputStream watch(InputStream source) {
    return new FilterInputStream(source) {
      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return readNBytes(one, 0, 1) == 0 ? -1 : Byte.toUnsignedInt(one[0]);
      }

      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        try {
          int count = in.read(buffer, offset, length);
          keep(buffer, offset, Math.max(count, 0));
          return count;
        } catch (IOException failure) {
          broken = failure;
          throw failure;
        }
      }
    };
  }

  private void keep(byte[] bytes, int offset, int length) {
    tail.write(bytes, offset, length);
    if (tail.size() > 2 * TAIL_BYTES) {
      byte[] all = tail.toByteArray();
      tail.reset();
      tail.write(all, all.length - TAIL_BYTES, TAIL_BYTES);
    }
  }

  /** Returns a copy of what the client throws for this reply, or null if it throws nothing. */
  @Nullable AnthropicException exception(boolean streamed) {
    MessageCreateParams any =
        MessageCreateParams.builder().model("any").maxTokens(1).addUserMessage("").build();
    AnthropicClient offline =
        new AnthropicClientImpl(
            ClientOptions.builder()
                .httpClient(new Answering(this))
                .maxRetries(0)
                .openTelemetry(false)
                .logLevel(LogLevel.OFF)
                .checkJacksonVersionCompatibility(false)
                .build());
    try {
      if (streamed) {
        try (var events = offline.messages().createStreaming(any)) {
          events.stream().forEach(event -> {});
        }
      } else {
        offline.messages().create(any);
      }
      return null;
    } catch (AnthropicException copy) {
      return copy;
    } finally {
      offline.close();
    }
  }

  @Override
  public int statusCode() {
    return statusCode;
  }

  @Override
  public Headers headers() {
    return headers;
  }

  @Override
  public InputStream body() {
    IOException failure = broken;
    return failure == null ? new ByteArrayInputStream(tail.toByteArray()) : new Broken(failure);
  }

  @Override
  public void close() {}

  @SuppressWarnings("InputStreamSlowMultibyteRead") // No read gets past the first byte.
  private static final class Broken extends InputStream {
    private final IOException failure;

    Broken(IOException failure) {
      this.failure = failure;
    }

    @Override
    public int read() throws IOException {
      throw failure;
    }
  }

  private record Answering(HttpResponse reply) implements HttpClient {
    @Override
    public HttpResponse execute(HttpRequest request, RequestOptions options) {
      return reply;
    }

    @Override
    public CompletableFuture<HttpResponse> executeAsync(
        HttpRequest request, RequestOptions options) {
      return CompletableFuture.completedFuture(reply);
    }

    @Override
    public void close() {}
  }
}
