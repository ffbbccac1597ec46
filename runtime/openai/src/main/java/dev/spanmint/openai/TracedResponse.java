package dev.spanmint.openai;

import com.openai.core.http.Headers;
import com.openai.core.http.HttpResponseFor;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A raw response, whose span ends when it is parsed or closed. */
final class TracedResponse<T> implements HttpResponseFor<T> {
  private final HttpResponseFor<T> response;
  private final Call call;
  private @Nullable T parsed;

  TracedResponse(HttpResponseFor<T> response, Call call) {
    this.response = response;
    this.call = call;
  }

  @Override
  public synchronized T parse() {
    if (parsed == null) {
      parsed = call.parse(response::parse);
    }
    return parsed;
  }

  @Override
  public InputStream body() {
    return call.watch(response.body());
  }

  @Override
  public int statusCode() {
    return response.statusCode();
  }

  @Override
  public Headers headers() {
    return response.headers();
  }

  @Override
  public void close() {
    call.closed();
    response.close();
  }
}
