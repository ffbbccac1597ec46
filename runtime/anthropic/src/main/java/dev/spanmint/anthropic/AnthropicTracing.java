package dev.spanmint.anthropic;

import com.anthropic.client.AnthropicClient;
import com.anthropic.client.AnthropicClientAsync;
import com.anthropic.core.ClientOptions;
import com.anthropic.core.http.HttpMethod;
import com.anthropic.core.http.HttpRequest;
import dev.spanmint.Spanmint;
import dev.spanmint.internal.clients.Providers;
import org.jspecify.annotations.Nullable;

/**
 * Records each Messages call of an Anthropic client as one {@code chat} span with its usage and
 * cost, and each tool that its tool runner runs as an {@code execute_tool} span.
 *
 * <p>The result is a copy of the client with other options, as {@code withOptions} makes it: it
 * shares the connections, and closing either closes both. The spans take the place of those that
 * the client would emit itself. Wrapping it again replaces the first wrapping.
 */
public final class AnthropicTracing {
  private AnthropicTracing() {}

  /** Returns a traced copy. The provider is found from the client's backend and address. */
  public static AnthropicClient wrap(Spanmint spanmint, AnthropicClient client) {
    return traced(spanmint, client, null);
  }

  /** Returns a traced copy whose calls are attributed to this provider, and priced as its. */
  public static AnthropicClient wrap(Spanmint spanmint, AnthropicClient client, String provider) {
    return traced(spanmint, client, Providers.checked(provider));
  }

  /** Returns a traced copy. The provider is found from the client's backend and address. */
  public static AnthropicClientAsync wrap(Spanmint spanmint, AnthropicClientAsync client) {
    return traced(spanmint, client, null);
  }

  /** Returns a traced copy whose calls are attributed to this provider, and priced as its. */
  public static AnthropicClientAsync wrap(
      Spanmint spanmint, AnthropicClientAsync client, String provider) {
    return traced(spanmint, client, Providers.checked(provider));
  }

  private static AnthropicClient traced(
      Spanmint spanmint, AnthropicClient client, @Nullable String provider) {
    return spanmint.isNoop() ? client : client.withOptions(copy -> trace(spanmint, copy, provider));
  }

  private static AnthropicClientAsync traced(
      Spanmint spanmint, AnthropicClientAsync client, @Nullable String provider) {
    return spanmint.isNoop() ? client : client.withOptions(copy -> trace(spanmint, copy, provider));
  }

  /**
   * The client's own tracing knows when a call starts and ends, over all its retries, and an
   * interceptor sees what is said. Both are options, so every service of the client has them.
   */
  private static void trace(
      Spanmint spanmint, ClientOptions.Builder options, @Nullable String provider) {
    requireVersion3();
    ClientOptions before = options.build();
    options
        .openTelemetry(ClientTracer.replacing(before.openTelemetry(), spanmint, provider))
        .interceptors(Wiretap.around(before.interceptors()));
  }

  /** Links a method whose result changed in 3.0.0. A shaded jar has no version to read. */
  private static void requireVersion3() {
    try {
      var unused = HttpRequest.builder().method(HttpMethod.GET).baseUrl("").build().body();
    } catch (NoSuchMethodError tooOld) {
      throw new IllegalStateException(
          "spanmint-anthropic needs anthropic-java 3.0.0 or newer. Upgrade the client.", tooOld);
    }
  }
}
