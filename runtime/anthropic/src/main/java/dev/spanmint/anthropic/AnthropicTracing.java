package dev.spanmint.anthropic;

import com.anthropic.client.AnthropicClient;
import com.anthropic.client.AnthropicClientAsync;
import com.anthropic.core.ClientOptions;
import dev.spanmint.Spanmint;
import dev.spanmint.clientsupport.TracedService;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Records each Messages call of an Anthropic client as one {@code chat} span with its usage and
 * cost, and each tool that its tool runner runs as an {@code execute_tool} span.
 *
 * <p>The result calls a copy of the client with other options, as {@code withOptions} makes it: it
 * shares the connections, and closing either closes both. The spans take the place of those that
 * the client would emit itself. Wrapping it again replaces the first wrapping, but keeps a provider
 * that was stated. A client that cannot be traced, such as a decorator that its own {@code
 * withOptions} leaves out, is returned as it is, with a warning.
 *
 * <p>The result is a JDK proxy that also has the client's other interfaces. It throws the same
 * exception instances as the client, and is equal only to itself. Cancelling or completing one of
 * its futures does the same to the client's.
 *
 * <p>The adapter builds on the client's own tracing. The client sends {@code traceparent} if it
 * would have done so unwrapped. Its span around a whole tool runner goes only to a tracer provider
 * that you gave it, since it would show as a second agent, and none of its spans go to the global
 * one. It shows its tracer no exception, so a span records a copy made from the same reply, and the
 * caller gets the original.
 *
 * <p>A stream that ends early without an exception has {@code api_error} as its {@code error.type}.
 * With {@code BetaRefusalFallbackInterceptor}, each model that answered has a span. A call that one
 * of your interceptors answers by itself has its tokens, but no content and no cost. If that call
 * fails, {@code error.type} is the client's code, such as {@code rate_limit_error}.
 */
public final class AnthropicTracing {
  private AnthropicTracing() {}

  /** Returns a traced copy. The provider is found from the client's backend and address. */
  public static AnthropicClient wrap(Spanmint spanmint, AnthropicClient client) {
    return traced(spanmint, client, null);
  }

  /** Returns a traced copy whose calls are attributed to this provider, and priced as its. */
  public static AnthropicClient wrap(Spanmint spanmint, AnthropicClient client, String provider) {
    return traced(spanmint, client, TracedService.checkedProvider(provider));
  }

  /** Returns a traced copy. The provider is found from the client's backend and address. */
  public static AnthropicClientAsync wrap(Spanmint spanmint, AnthropicClientAsync client) {
    return traced(spanmint, client, null);
  }

  /** Returns a traced copy whose calls are attributed to this provider, and priced as its. */
  public static AnthropicClientAsync wrap(
      Spanmint spanmint, AnthropicClientAsync client, String provider) {
    return traced(spanmint, client, TracedService.checkedProvider(provider));
  }

  private static AnthropicClient traced(
      Spanmint spanmint, AnthropicClient client, @Nullable String provider) {
    return traced(
        spanmint,
        AnthropicClient.class,
        client,
        provider,
        (bare, modifier) -> bare.withOptions(modifier));
  }

  private static AnthropicClientAsync traced(
      Spanmint spanmint, AnthropicClientAsync client, @Nullable String provider) {
    return traced(
        spanmint,
        AnthropicClientAsync.class,
        client,
        provider,
        (bare, modifier) -> bare.withOptions(modifier));
  }

  /**
   * Takes a lambda, since a method reference would fail to link here on a client that is too old.
   */
  private static <C> C traced(
      Spanmint spanmint,
      Class<C> type,
      C client,
      @Nullable String provider,
      BiFunction<C, Consumer<ClientOptions.Builder>, C> withOptions) {
    return spanmint.isNoop()
        ? client
        : TracedService.wrap(
            type, client, provider, withOptions, stated -> new Hooks(spanmint, stated));
  }
}
