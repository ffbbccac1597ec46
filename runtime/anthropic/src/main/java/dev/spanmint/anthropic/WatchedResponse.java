package dev.spanmint.anthropic;

import com.anthropic.core.http.Headers;
import com.anthropic.core.http.HttpResponse;
import dev.spanmint.StreamLifetime;
import dev.spanmint.internal.clients.ReplyReader;
import java.io.InputStream;

/** A response whose body is shown to a reader as the client reads it. */
record WatchedResponse(HttpResponse response, ReplyReader reader, StreamLifetime lifetime)
    implements HttpResponse {
  @Override
  public int statusCode() {
    return response.statusCode();
  }

  @Override
  public Headers headers() {
    return response.headers();
  }

  @Override
  public InputStream body() {
    return reader.watch(response.body(), lifetime);
  }

  @Override
  public void close() {
    response.close();
  }
}
