package dev.spanmint.anthropic;

import com.anthropic.core.RequestOptions;
import com.anthropic.core.http.HttpClient;
import com.anthropic.core.http.HttpRequest;
import com.anthropic.core.http.HttpResponse;
import com.anthropic.core.http.Interceptor;
import io.opentelemetry.context.Context;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Shows each attempt of a Messages call to its {@link MessageCall}.
 *
 * @param calls the calls by their request options, one instance of which goes with every attempt;
 *     the context is lost as soon as an asynchronous call changes threads
 * @param listens false for the outermost interceptor, which only notes the call while its context
 *     is current; true for the innermost, which sees what is really sent
 */
record Wiretap(Map<RequestOptions, MessageCall> calls, boolean listens) implements Interceptor {
  /** Returns the application's interceptors between two of these. */
  static List<Interceptor> around(List<Interceptor> existing) {
    Map<RequestOptions, MessageCall> calls = Collections.synchronizedMap(new WeakHashMap<>());
    List<Interceptor> chain = new ArrayList<>(existing);
    chain.removeIf(interceptor -> interceptor instanceof Wiretap);
    chain.add(0, new Wiretap(calls, false));
    chain.add(new Wiretap(calls, true));
    return chain;
  }

  @Override
  public HttpClient intercept(HttpClient next) {
    return new HttpClient() {
      @Override
      public HttpResponse execute(HttpRequest request, RequestOptions options) {
        MessageCall call = sending(request, options);
        HttpResponse response = next.execute(request, options);
        return call == null ? response : call.received(response);
      }

      @Override
      public CompletableFuture<HttpResponse> executeAsync(
          HttpRequest request, RequestOptions options) {
        MessageCall call = sending(request, options);
        CompletableFuture<HttpResponse> response = next.executeAsync(request, options);
        return call == null ? response : response.thenApply(call::received);
      }

      @Override
      public void close() {
        next.close();
      }
    };
  }

  /** Returns the call that is to see the response, if there is one. */
  private @Nullable MessageCall sending(HttpRequest request, RequestOptions options) {
    List<String> path = request.pathSegments();
    if (path.isEmpty() || !path.get(path.size() - 1).equals("messages")) {
      return null;
    }
    MessageCall call =
        calls.computeIfAbsent(options, first -> Context.current().get(MessageCall.KEY));
    if (call == null || !listens) {
      return null;
    }
    call.sending(request);
    return call;
  }
}
