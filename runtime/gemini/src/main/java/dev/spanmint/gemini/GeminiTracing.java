package dev.spanmint.gemini;

import static java.util.Objects.requireNonNull;

import com.google.genai.HttpApiClient;
import com.google.genai.types.ClientOptions;
import dev.spanmint.Spanmint;
import io.opentelemetry.context.Context;
import java.util.List;
import java.util.Optional;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;

/**
 * Records each request that Google's Gen AI client makes to a model, on the Gemini API or Vertex
 * AI, as one {@code generate_content} or {@code embeddings} span with its usage and cost.
 *
 * <pre>{@code
 * Client client = Client.builder().clientOptions(GeminiTracing.options(spanmint)).build();
 * }</pre>
 *
 * <p>Cancelling a future does not stop the client's request, so its span ends with the reply, or as
 * abandoned if the client never reads it. A blocked prompt or a filtered answer has the finish
 * reason {@code content_filter}.
 *
 * <p>At an unknown host, the provider is {@code gcp.vertex_ai} if the path names a project or a
 * publisher, and otherwise {@code gcp.gemini}. Before Gemini 3, a grounded prompt is billed as one
 * search. From then on, each distinct query is.
 */
public final class GeminiTracing {
  private GeminiTracing() {}

  /** Returns options for a client that is traced, and otherwise has its defaults. */
  public static ClientOptions options(Spanmint spanmint) {
    return options(spanmint, ClientOptions.builder().build());
  }

  /**
   * Returns your options with tracing added, in place of any that they had. Set limits and a proxy
   * on yours, not on the result, where the client would ignore them.
   */
  public static ClientOptions options(Spanmint spanmint, ClientOptions yours) {
    requireNonNull(spanmint, "spanmint");
    requireNonNull(yours, "yours");
    if (spanmint.isNoop()) {
      return yours;
    }
    OkHttpClient traced =
        yours
            .customHttpClient()
            .filter(custom -> !(custom instanceof Defaults))
            .map(custom -> traced(spanmint, custom.newBuilder()).build())
            .orElseGet(() -> new Defaults(spanmint, yours));
    return yours.toBuilder().customHttpClient(traced).build();
  }

  /**
   * Returns the context of the code whose request made the client call the function that is
   * running. The asynchronous client calls functions on a shared pool, where that context is not
   * current. Anywhere else this is the current context.
   */
  public static Context callersContext() {
    return Rounds.callerOfFunction();
  }

  /**
   * Returns a traced copy of the HTTP client within a {@code Client} that has been built, for a
   * framework's adapter to put in its place. Applications use {@link #options}.
   */
  public static OkHttpClient wrap(Spanmint spanmint, OkHttpClient built) {
    OkHttpClient.Builder builder = traced(spanmint, built.newBuilder());
    // It goes ahead of the retries that the client has appended, and behind Callers.
    List<Interceptor> chain = builder.interceptors();
    chain.add(1, chain.remove(chain.size() - 1));
    return builder.build();
  }

  private static OkHttpClient.Builder traced(Spanmint spanmint, OkHttpClient.Builder builder) {
    builder.interceptors().removeIf(Wiretap.class::isInstance);
    builder.networkInterceptors().removeIf(AttemptWatch.class::isInstance);
    builder.addNetworkInterceptor(new AttemptWatch());
    // The client appends its retries, so one span covers them, and sees what is really sent.
    return Callers.install(builder).addInterceptor(new Wiretap(spanmint));
  }

  /**
   * Stands for no custom HTTP client. Each {@code Client} made from it gets threads and connections
   * of its own, as it does untraced, since closing it shuts them down.
   */
  private static final class Defaults extends OkHttpClient {
    private final Spanmint spanmint;
    private final ClientOptions options;

    Defaults(Spanmint spanmint, ClientOptions options) {
      this.spanmint = spanmint;
      this.options = options.toBuilder().clearCustomHttpClient().build();
    }

    @Override
    public Builder newBuilder() {
      // Only the client knows its timeouts, and how it applies limits and a proxy. Nothing is sent.
      Builder untraced =
          new HttpApiClient(Optional.of("unused"), Optional.empty(), Optional.of(options))
              .httpClient()
              .newBuilder();
      untraced.interceptors().clear();
      return traced(spanmint, untraced);
    }
  }
}
