package dev.spanmint.openai;

import com.openai.client.OpenAIClient;
import com.openai.client.OpenAIClientAsync;
import com.openai.core.ClientOptions;
import dev.spanmint.Spanmint;
import dev.spanmint.clientsupport.TracedService;
import dev.spanmint.spi.QueuedCalls;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Records each Chat Completions, Completions, Responses and Embeddings call of an OpenAI client as
 * one span with its usage and cost. Everything else is passed on untouched.
 *
 * <p>The provider is found from the client's address and Azure settings. A server that is not known
 * is recorded as {@code openai} but not priced, since it may be running anything: state the
 * provider for a gateway or a model of your own.
 *
 * <p>The result shares the client's connections, and closing either closes both. Wrapping it again
 * replaces the first wrapping, but keeps a provider that was stated. A client that cannot be traced
 * is returned as it is, with a warning.
 *
 * <p>The result is a JDK proxy that also has the client's other interfaces. It throws the same
 * exception instances as the client, and is equal only to itself. Cancelling or completing one of
 * its futures does the same to the client's. It calls the client that was given, so a decorator
 * stays in effect. A proxy is needed because the client has no interceptors, and replacing its HTTP
 * client would break WebSockets and hide exceptions and cancellation.
 *
 * <p>A compaction that asks for a service tier has no cost, since its reply names none.
 */
public final class OpenAiTracing {
  private OpenAiTracing() {}

  /** Returns a traced client. */
  public static OpenAIClient wrap(Spanmint spanmint, OpenAIClient client) {
    return builder(spanmint).wrap(client);
  }

  /** Returns a traced client whose calls are attributed to this provider, and priced as its. */
  public static OpenAIClient wrap(Spanmint spanmint, OpenAIClient client, String provider) {
    return builder(spanmint).provider(provider).wrap(client);
  }

  /** Returns a traced client. */
  public static OpenAIClientAsync wrap(Spanmint spanmint, OpenAIClientAsync client) {
    return builder(spanmint).wrap(client);
  }

  /** Returns a traced client whose calls are attributed to this provider, and priced as its. */
  public static OpenAIClientAsync wrap(
      Spanmint spanmint, OpenAIClientAsync client, String provider) {
    return builder(spanmint).provider(provider).wrap(client);
  }

  /** Returns a builder, for wrapping with options. */
  public static Builder builder(Spanmint spanmint) {
    return new Builder(spanmint);
  }

  /** The options of a wrapping. */
  public static final class Builder {
    private final Spanmint spanmint;
    private @Nullable String provider;
    private boolean includeUsage;

    private Builder(Spanmint spanmint) {
      this.spanmint = spanmint;
    }

    /** Attributes the calls to this provider, and prices them as its. */
    public Builder provider(String name) {
      provider = TracedService.checkedProvider(name);
      return this;
    }

    /**
     * Sets {@code stream_options.include_usage} on each chat stream that does not set it, and keeps
     * the extra chunk from the caller. It is off by default, since some servers refuse the option.
     * Raw responses are left as they are.
     */
    public Builder includeUsage(boolean include) {
      includeUsage = include;
      return this;
    }

    /** Returns a traced client. */
    public OpenAIClient wrap(OpenAIClient client) {
      return traced(OpenAIClient.class, client, OpenAIClient::withOptions);
    }

    /** Returns a traced client. */
    public OpenAIClientAsync wrap(OpenAIClientAsync client) {
      return traced(OpenAIClientAsync.class, client, OpenAIClientAsync::withOptions);
    }

    private <C> C traced(
        Class<C> type, C client, BiFunction<C, Consumer<ClientOptions.Builder>, C> withOptions) {
      return spanmint.isNoop()
          ? client
          : TracedService.wrap(
              type,
              client,
              provider,
              withOptions,
              stated ->
                  new Calls(
                      spanmint,
                      stated,
                      includeUsage,
                      new QueuedCalls(),
                      Server.UNKNOWN,
                      Patience.UNKNOWN));
    }
  }
}
