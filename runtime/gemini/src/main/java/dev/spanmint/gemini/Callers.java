package dev.spanmint.gemini;

import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import okhttp3.Call;
import okhttp3.EventListener;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.BufferedSource;

/**
 * Takes the caller's context to the thread that sends a request. OkHttp's one hook on the caller's
 * own thread is the making of an event listener.
 */
final class Callers implements EventListener.Factory, Interceptor {
  private final EventListener.Factory listeners;
  private final Map<Call, Context> waiting = Collections.synchronizedMap(new WeakHashMap<>());

  private Callers(EventListener.Factory listeners) {
    this.listeners = listeners;
  }

  static OkHttpClient.Builder install(OkHttpClient.Builder builder) {
    EventListener.Factory listeners = builder.build().eventListenerFactory();
    Callers callers = listeners instanceof Callers earlier ? earlier : new Callers(listeners);
    builder.interceptors().removeIf(Callers.class::isInstance);
    builder.interceptors().add(0, callers);
    return builder.eventListenerFactory(callers);
  }

  @Override
  public EventListener create(Call call) {
    if (Endpoint.of(call.request()) != null || Endpoint.otherBilled(call.request()) != null) {
      waiting.put(call, Rounds.caller());
    }
    return listeners.create(call);
  }

  @Override
  public Response intercept(Chain chain) throws IOException {
    Context caller = waiting.remove(chain.call());
    if (caller == null) {
      return chain.proceed(chain.request());
    }
    Response response;
    try (Scope current = caller.makeCurrent()) {
      response = chain.proceed(chain.request());
    }
    ResponseBody body = response.body();
    if (body == null) {
      return response;
    }
    ResponseBody noting =
        new ForwardingBody(body) {
          @Override
          public BufferedSource source() {
            Rounds.reading(caller);
            return body.source();
          }
        };
    return response.newBuilder().body(noting).build();
  }
}
