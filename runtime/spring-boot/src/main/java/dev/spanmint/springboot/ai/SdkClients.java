package dev.spanmint.springboot.ai;

import com.anthropic.client.AnthropicClient;
import com.anthropic.client.AnthropicClientAsync;
import com.anthropic.models.messages.MessageCreateParams;
import com.openai.client.OpenAIClient;
import com.openai.client.OpenAIClientAsync;
import com.openai.models.chat.completions.ChatCompletionCreateParams;
import dev.spanmint.Spanmint;
import dev.spanmint.anthropic.AnthropicTracing;
import dev.spanmint.bedrock.BedrockTracing;
import dev.spanmint.openai.OpenAiTracing;
import dev.spanmint.spi.Proxies;
import dev.spanmint.spi.Scopes;
import dev.spanmint.spi.extension.ProxyCall;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeAsyncClient;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeClient;

/**
 * Wraps the providers' own clients with Spanmint's adapters, and has each request made inside its
 * observation. Each provider has a class to itself, which is loaded only if its client is there.
 */
final class SdkClients {
  private SdkClients() {}

  static final class OpenAi {
    private OpenAi() {}

    static Object blocking(Spanmint spanmint, Object client) {
      return traced(OpenAIClient.class, client, bare -> OpenAiTracing.wrap(spanmint, bare), null);
    }

    static Object async(Spanmint spanmint, Object client) {
      return traced(
          OpenAIClientAsync.class,
          client,
          bare -> OpenAiTracing.wrap(spanmint, bare),
          (request, parent) ->
              request instanceof ChatCompletionCreateParams params
                  ? params.toBuilder().putAdditionalHeader(ParentHeader.NAME, parent).build()
                  : request);
    }
  }

  static final class Anthropic {
    private Anthropic() {}

    static Object blocking(Spanmint spanmint, Object client) {
      return traced(
          AnthropicClient.class, client, bare -> AnthropicTracing.wrap(spanmint, bare), null);
    }

    static Object async(Spanmint spanmint, Object client) {
      return traced(
          AnthropicClientAsync.class,
          client,
          bare -> AnthropicTracing.wrap(spanmint, bare),
          (request, parent) ->
              request instanceof MessageCreateParams params
                  ? params.toBuilder().putAdditionalHeader(ParentHeader.NAME, parent).build()
                  : request);
    }
  }

  static final class Bedrock {
    private Bedrock() {}

    static Object blocking(Spanmint spanmint, Object client) {
      return traced(
          BedrockRuntimeClient.class, client, bare -> BedrockTracing.wrap(spanmint, bare), null);
    }

    static Object async(Spanmint spanmint, Object client) {
      return traced(
          BedrockRuntimeAsyncClient.class,
          client,
          bare -> BedrockTracing.wrap(spanmint, bare),
          null);
    }
  }

  /** Returns a request with a value for {@link ParentHeader}. */
  private interface Marker extends BiFunction<Object, String, Object> {}

  private static <C> Object traced(
      Class<C> type, Object client, UnaryOperator<C> adapter, @Nullable Marker marker) {
    ProxyCall.Advice earlier = Proxies.adviceOf(client);
    if (earlier instanceof InObservation) {
      return client;
    }
    boolean marks = marker != null && ParentHeader.installIn(client);
    // A client that the application has wrapped keeps the options that it was wrapped with.
    Object wrapped = earlier != null ? client : adapter.apply(type.cast(client));
    return Proxies.of(type, wrapped, new InObservation(marks ? marker : null));
  }

  /** Serves a client, and each of its services. */
  private record InObservation(@Nullable Marker marker) implements ProxyCall.Advice {
    @Override
    public @Nullable Object around(ProxyCall call) {
      String name = call.method().getName();
      if (name.startsWith("create") || name.startsWith("converse") || name.startsWith("invoke")) {
        return send(call);
      }
      Object result = call.proceed();
      Class<?> type = call.method().getReturnType();
      return result != null && type.isInterface() && type.getName().contains(".services.")
          ? Proxies.of(type, result, this)
          : result;
    }

    private @Nullable Object send(ProxyCall call) {
      ModelObservation<?> observed = Handover.onThread();
      Object request = call.firstArgument();
      if (observed == null || request == null) {
        return call.proceed();
      }
      Context parent = observed.nextAttempt();
      try (Scope current = Scopes.enter(parent)) {
        return marker == null
            ? call.proceed()
            : call.withFirstArgument(marker.apply(request, ParentHeader.valueFor(parent)))
                .proceed();
      }
    }
  }
}
