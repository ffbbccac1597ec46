package dev.spanmint.anthropic;

import com.anthropic.core.http.Headers;
import com.anthropic.core.http.HttpResponse;
import java.io.InputStream;
import java.util.function.UnaryOperator;

/** A response whose body is shown to a watcher as the client reads it. */
record WatchedResponse(HttpResponse response, UnaryOperator<InputStream> watcher)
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
    return watcher.apply(response.body());
  }

  @Override
  public void close() {
    response.close();
  }
}
