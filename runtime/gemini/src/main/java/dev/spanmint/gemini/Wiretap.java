package dev.spanmint.gemini;

import com.google.genai.errors.GenAiIOException;
import dev.spanmint.Spanmint;
import dev.spanmint.spi.Adapter;
import dev.spanmint.spi.Scopes;
import dev.spanmint.spi.UnknownCharges;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.io.IOException;
import okhttp3.Interceptor;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Gives each request to a model a {@link ModelCall}, and lets the others pass. */
record Wiretap(Spanmint spanmint) implements Interceptor {
  @Override
  public Response intercept(Chain chain) throws IOException {
    ModelCall call = start(chain.request());
    if (call == null) {
      try (Scope bare = Scopes.enterWithoutIds()) {
        return untraced(chain);
      }
    }
    Response response;
    try (Scope current = call.lifetime.producing();
        Scope watched = Context.current().with(AttemptWatch.KEY, call.attempts).makeCurrent()) {
      response = chain.proceed(chain.request());
    } catch (IOException failure) {
      call.attempts.ended(failure);
      call.lifetime.failLike(new GenAiIOException("Failed to execute HTTP request.", failure));
      throw failure;
    } catch (Throwable failure) {
      call.lifetime.fail(failure);
      throw failure;
    }
    call.attempts.ended(null);
    return call.watch(response);
  }

  private static Response untraced(Chain chain) throws IOException {
    String billed = Endpoint.otherBilled(chain.request());
    if (billed == null) {
      return chain.proceed(chain.request());
    }
    return UnknownCharges.around(
        Context.current(),
        "a call to Gemini's " + billed,
        () -> chain.proceed(chain.request()),
        outcome -> outcome instanceof Response reply ? reply.code() : 0);
  }

  private @Nullable ModelCall start(Request request) {
    try {
      return ModelCall.start(spanmint, request);
    } catch (Throwable fault) {
      Adapter.of(spanmint).report("Reading a request", fault);
      return null;
    }
  }
}
