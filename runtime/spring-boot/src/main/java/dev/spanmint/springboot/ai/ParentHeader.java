package dev.spanmint.springboot.ai;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.io.IOException;
import java.util.List;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/**
 * Gives the span of a streamed HTTP request its parent. The asynchronous clients send from a pool
 * that carries no context, so the parent travels in a header, which is removed before it is sent.
 */
final class ParentHeader implements Interceptor {
  static final String NAME = "X-Spanmint-Parent";

  private static final List<String> ON_THE_WAY =
      List.of("com.openai.", "com.anthropic.", "org.springframework.ai.");

  private ParentHeader() {}

  /** Tells whether the client now removes the header. One that does not must not be given it. */
  static boolean installIn(Object client) {
    return FieldSearch.replace(
        client,
        ON_THE_WAY,
        (field, value) ->
            value instanceof OkHttpClient http
                    && field.getDeclaringClass().getSimpleName().startsWith("SpringAi")
                ? firstIn(http)
                : null);
  }

  private static OkHttpClient firstIn(OkHttpClient http) {
    OkHttpClient.Builder copy = http.newBuilder();
    copy.interceptors().removeIf(ParentHeader.class::isInstance);
    copy.interceptors().add(0, new ParentHeader());
    return copy.build();
  }

  static String valueFor(Context parent) {
    SpanContext ids = Span.fromContext(parent).getSpanContext();
    return String.join("-", ids.getTraceId(), ids.getSpanId(), ids.getTraceFlags().asHex());
  }

  @Override
  public Response intercept(Chain chain) throws IOException {
    Request request = chain.request();
    String value = request.header(NAME);
    if (value == null) {
      return chain.proceed(request);
    }
    String[] ids = value.split("-", -1);
    Span parent =
        Span.wrap(
            SpanContext.create(
                ids[0], ids[1], TraceFlags.fromHex(ids[2], 0), TraceState.getDefault()));
    try (Scope current = Context.root().with(parent).makeCurrent()) {
      return chain.proceed(request.newBuilder().removeHeader(NAME).build());
    }
  }
}
