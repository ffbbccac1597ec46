package dev.spanmint.gemini;

import dev.spanmint.spi.UnknownCharges.Attempts;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import java.io.IOException;
import okhttp3.Interceptor;
import okhttp3.Response;

/** A network interceptor, which sees each attempt of a call that has found a connection. */
final class AttemptWatch implements Interceptor {
  static final ContextKey<Attempts> KEY = ContextKey.named("spanmint-gemini-attempts");

  @Override
  public Response intercept(Chain chain) throws IOException {
    Attempts attempts = Context.current().get(KEY);
    try {
      return chain.proceed(chain.request());
    } catch (IOException failure) {
      if (attempts != null) {
        attempts.lost();
      }
      throw failure;
    }
  }
}
