package dev.spanmint.bedrock;

import dev.spanmint.Spanmint;
import dev.spanmint.clientsupport.TracedService;
import dev.spanmint.spi.Adapter;
import dev.spanmint.spi.Proxies;
import dev.spanmint.spi.Scopes;
import dev.spanmint.spi.UnknownCharges;
import dev.spanmint.spi.extension.ProxyCall;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkClient;
import software.amazon.awssdk.core.exception.SdkServiceException;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeAsyncClient;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeClient;

/**
 * Records each Converse call of a Bedrock Runtime client, and each InvokeModel call with an
 * Anthropic body, as one {@code chat} span with its usage and cost. Streams are included. An
 * InvokeModel call to another model has a span with the counts in Bedrock's headers.
 *
 * <p>The result calls the client that was given, so closing either closes both. Wrapping it again
 * replaces the first wrapping. On an SDK from before Converse, the client is returned as it is,
 * with a warning.
 *
 * <p>The result is a JDK proxy that also has the client's other interfaces. It throws the same
 * exception instances as the client, and is equal only to itself. Cancelling or completing one of
 * its futures does the same to the client's. A stream's handler is called in the context of the
 * code that made the request, and it alone sets the demand.
 *
 * <p>A span's server is the client's endpoint override, or else its region's endpoint. A Converse
 * call's response id is its request id, and only a prompt router names a response model. On an SDK
 * too old to read cache counts, a call that uses the cache has no cost.
 */
public final class BedrockTracing {
  private BedrockTracing() {}

  /** Returns a traced client. The provider is {@code aws.bedrock}, unless its host has a name. */
  public static BedrockRuntimeClient wrap(Spanmint spanmint, BedrockRuntimeClient client) {
    return traced(spanmint, client, null);
  }

  /** Returns a traced client whose calls are attributed to this provider, and priced as its. */
  public static BedrockRuntimeClient wrap(
      Spanmint spanmint, BedrockRuntimeClient client, String provider) {
    return traced(spanmint, client, TracedService.checkedProvider(provider));
  }

  /** Returns a traced client. The provider is {@code aws.bedrock}, unless its host has a name. */
  public static BedrockRuntimeAsyncClient wrap(
      Spanmint spanmint, BedrockRuntimeAsyncClient client) {
    return traced(spanmint, client, null);
  }

  /** Returns a traced client whose calls are attributed to this provider, and priced as its. */
  public static BedrockRuntimeAsyncClient wrap(
      Spanmint spanmint, BedrockRuntimeAsyncClient client, String provider) {
    return traced(spanmint, client, TracedService.checkedProvider(provider));
  }

  private static BedrockRuntimeClient traced(
      Spanmint spanmint, BedrockRuntimeClient client, @Nullable String provider) {
    return traced(
        spanmint,
        BedrockRuntimeClient.class,
        client,
        provider,
        (bare, calls) -> new TracedClient(bare, calls));
  }

  private static BedrockRuntimeAsyncClient traced(
      Spanmint spanmint, BedrockRuntimeAsyncClient client, @Nullable String provider) {
    return traced(
        spanmint,
        BedrockRuntimeAsyncClient.class,
        client,
        provider,
        (bare, calls) -> new TracedAsyncClient(bare, calls));
  }

  /** Takes a lambda, since a method reference would fail to link on an SDK that is too old. */
  private static <C extends SdkClient> C traced(
      Spanmint spanmint,
      Class<C> type,
      C client,
      @Nullable String provider,
      BiFunction<C, Calls, C> modelCalls) {
    Objects.requireNonNull(client, "client");
    if (spanmint.isNoop() || !SdkVersion.HAS_CONVERSE) {
      return client;
    }
    if (Proxies.adviceOf(client) instanceof Routing earlier) {
      client = type.cast(earlier.client);
      provider = provider != null ? provider : earlier.provider;
    }
    Calls calls = new Calls(spanmint, Server.of(client), provider);
    return Proxies.of(
        type, client, new Routing(type, client, modelCalls.apply(client, calls), provider));
  }

  /** Looks once, and so warns once. */
  private static final class SdkVersion {
    static final boolean HAS_CONVERSE =
        Arrays.stream(BedrockRuntimeClient.class.getMethods())
            .anyMatch(method -> method.getName().equals("converse"));

    static {
      if (!HAS_CONVERSE) {
        Adapter.warn(
            "This version of bedrockruntime is too old to be traced, so its calls work without Spanmint's spans. Use one of the versions in docs/clients.md.");
      }
    }
  }

  /** Sends model calls to their tracer, and whatever else this version has to the client. */
  private record Routing(Class<?> type, Object client, Object modelCalls, @Nullable String provider)
      implements ProxyCall.Advice {
    private static final Set<String> TRACED =
        Set.of("converse", "converseStream", "invokeModel", "invokeModelWithResponseStream");
    private static final Set<String> BILLED =
        Set.of("applyGuardrail", "invokeModelWithBidirectionalStream", "startAsyncInvoke");

    @Override
    @SuppressWarnings("NullAway") // It cannot see that a request may return null.
    public @Nullable Object around(ProxyCall call) {
      String name = call.method().getName();
      if (isTraced(call.method())) {
        return call.withTarget(modelCalls).proceed();
      }
      try (Scope bare = Scopes.enterWithoutIds()) {
        return BILLED.contains(name)
            ? UnknownCharges.around(
                Context.current(),
                "Bedrock's " + name,
                call::proceed,
                outcome -> outcome instanceof SdkServiceException reply ? reply.statusCode() : 0)
            : call.proceed();
      }
    }

    private boolean isTraced(Method method) {
      try {
        type.getMethod(method.getName(), method.getParameterTypes());
        return TRACED.contains(method.getName());
      } catch (NoSuchMethodException ofAnotherInterface) {
        return false;
      }
    }
  }
}
