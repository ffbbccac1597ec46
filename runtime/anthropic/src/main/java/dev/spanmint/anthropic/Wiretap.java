package dev.spanmint.anthropic;

import com.anthropic.core.RequestOptions;
import com.anthropic.core.http.HttpClient;
import com.anthropic.core.http.HttpMethod;
import com.anthropic.core.http.HttpRequest;
import com.anthropic.core.http.HttpResponse;
import com.anthropic.core.http.Interceptor;
import dev.spanmint.spi.Lifetimes;
import dev.spanmint.spi.Scopes;
import dev.spanmint.spi.UnknownCharges;
import io.opentelemetry.context.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Shows each attempt of a Messages call to its {@link MessageCall}.
 *
 * @param listens false for the outermost interceptor, which has the last word on what an attempt
 *     threw; true for the innermost, which sees what is really sent
 */
record Wiretap(boolean listens) implements Interceptor {
  /** Returns the application's interceptors between two of these. */
  static List<Interceptor> around(List<Interceptor> existing) {
    List<Interceptor> chain = new ArrayList<>(existing);
    chain.removeIf(interceptor -> interceptor instanceof Wiretap);
    chain.add(0, new Wiretap(false));
    chain.add(new Wiretap(true));
    return chain;
  }

  @Override
  public HttpClient intercept(HttpClient next) {
    return new HttpClient() {
      @Override
      public HttpResponse execute(HttpRequest request, RequestOptions options) {
        MessageCall call = callOf(request, options);
        if (call == null) {
          return untraced(request, options, () -> next.execute(request, options));
        }
        return received(call, send(call, request, () -> next.execute(request, options)));
      }

      @Override
      public CompletableFuture<HttpResponse> executeAsync(
          HttpRequest request, RequestOptions options) {
        MessageCall call = callOf(request, options);
        if (call == null) {
          return untraced(request, options, () -> next.executeAsync(request, options));
        }
        return Lifetimes.future(
            send(call, request, () -> next.executeAsync(request, options)),
            response -> received(call, response),
            call::threw);
      }

      @Override
      public void close() {
        next.close();
      }
    };
  }

  private static @Nullable MessageCall callOf(HttpRequest request, RequestOptions options) {
    List<String> path = request.pathSegments();
    if (path.isEmpty() || !path.get(path.size() - 1).equals("messages")) {
      return null;
    }
    return ClientVersion.context(options).get(MessageCall.KEY);
  }

  /** Tells whether this is a batch or a text completion, whose cost no span will show. */
  private boolean isBilled(HttpRequest request) {
    String path = String.join("/", request.pathSegments());
    return !listens
        && request.method() == HttpMethod.POST
        && (path.endsWith("messages/batches") || path.endsWith("v1/complete"));
  }

  private <T> T untraced(HttpRequest request, RequestOptions options, Supplier<T> next) {
    try (Scope bare = Scopes.enterWithoutIds()) {
      if (!isBilled(request)) {
        return next.get();
      }
      return UnknownCharges.around(
          ClientVersion.context(options),
          "a batch or a text completion",
          next::get,
          outcome -> outcome instanceof HttpResponse reply ? reply.statusCode() : 0);
    }
  }

  private <T> T send(MessageCall call, HttpRequest request, Supplier<T> next) {
    if (listens) {
      call.sending(request);
    }
    try (Scope bare = Scopes.enterWithoutIds()) {
      return next.get();
    } catch (Throwable failure) {
      call.threw(failure);
      throw failure;
    }
  }

  private HttpResponse received(MessageCall call, HttpResponse response) {
    call.threw(null);
    return listens ? call.received(response) : response;
  }
}
