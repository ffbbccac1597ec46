package dev.spanmint.springboot.ai;

import dev.spanmint.Spanmint;
import dev.spanmint.gemini.GeminiTracing;
import dev.spanmint.spi.Scopes;
import io.opentelemetry.context.Scope;
import okhttp3.Call;
import okhttp3.EventListener;
import okhttp3.OkHttpClient;

/**
 * Traces the HTTP client within Google's. The adapter takes a request's parent as its event
 * listener is made, so this enters the observation then.
 */
record GeminiClients(EventListener.Factory listeners) implements EventListener.Factory {
  static Object traced(Spanmint spanmint, Object client) {
    OkHttpClient http = (OkHttpClient) client;
    if (http.eventListenerFactory() instanceof GeminiClients) {
      return http; // Another model shares it.
    }
    OkHttpClient traced = GeminiTracing.wrap(spanmint, http);
    return traced
        .newBuilder()
        .eventListenerFactory(new GeminiClients(traced.eventListenerFactory()))
        .build();
  }

  @Override
  public EventListener create(Call call) {
    ModelObservation<?> observed = Handover.onThread();
    if (observed != null && call.request().url().encodedPath().contains(":stream")) {
      // Spring AI never stops the observation of a stream that Gemini has refused.
      observed.expectNoStopAfterFailure();
    }
    try (Scope current = observed == null ? Scope.noop() : Scopes.enter(observed.nextAttempt())) {
      return listeners.create(call);
    }
  }
}
