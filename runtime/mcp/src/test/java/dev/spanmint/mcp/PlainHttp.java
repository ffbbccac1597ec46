package dev.spanmint.mcp;

import io.opentelemetry.api.baggage.propagation.W3CBaggagePropagator;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.opentelemetry.context.propagation.TextMapGetter;
import io.opentelemetry.context.propagation.TextMapPropagator;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Collections;

/**
 * Both ends of an HTTP hop, which know OpenTelemetry's propagators and nothing of Spanmint's ids.
 */
@SuppressWarnings("serial")
final class PlainHttp extends HttpServlet {
  private static final TextMapPropagator W3C =
      TextMapPropagator.composite(
          W3CTraceContextPropagator.getInstance(), W3CBaggagePropagator.getInstance());
  private static final HttpClient CLIENT = HttpClient.newHttpClient();

  private final TestTools tools;

  PlainHttp(TestTools tools) {
    this.tools = tools;
  }

  static void post(URI to, String body) {
    var request = HttpRequest.newBuilder(to).POST(HttpRequest.BodyPublishers.ofString(body));
    W3C.inject(Context.current(), request, HttpRequest.Builder::header);
    CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.discarding()).join();
  }

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    try (Scope current = W3C.extract(Context.current(), request, new Headers()).makeCurrent()) {
      tools.askModel(URI.create(request.getReader().readLine()));
    }
  }

  private static final class Headers implements TextMapGetter<HttpServletRequest> {
    @Override
    @SuppressWarnings("deprecation")
    public Iterable<String> keys(HttpServletRequest request) {
      return Collections.list(request.getHeaderNames());
    }

    @Override
    public String get(HttpServletRequest request, String key) {
      return request.getHeader(key);
    }
  }
}
