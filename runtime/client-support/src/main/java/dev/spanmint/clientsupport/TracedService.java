package dev.spanmint.clientsupport;

import dev.spanmint.spi.Adapter;
import dev.spanmint.spi.Proxies;
import dev.spanmint.spi.extension.ProxyCall;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A client, or one of its services on the way to a model call. Both providers' clients are trees of
 * interfaces, each with an asynchronous and a raw form, and with a {@code withOptions} that copies
 * it. This keeps the adapter in place wherever in that tree the application goes.
 */
public final class TracedService<O> implements ProxyCall.Advice {
  private static final Set<String> LOGGED = ConcurrentHashMap.newKeySet();

  private final Object given;
  private final Object target;
  private final ClientAdapter<O> adapter;
  private final @Nullable String statedProvider;
  private final Map<Method, Child> children = new ConcurrentHashMap<>();

  private record Child(Object service, Object proxy) {}

  private TracedService(
      Object given, Object target, ClientAdapter<O> adapter, @Nullable String statedProvider) {
    this.given = given;
    this.target = target;
    this.adapter = adapter;
    this.statedProvider = statedProvider;
  }

  /**
   * Returns the traced client, in place of any earlier wrapping. A client that cannot be traced is
   * returned as it is, and that is logged once.
   *
   * @param adapters makes the adapter for the provider that was stated, now or earlier
   */
  public static <C, O> C wrap(
      Class<C> type,
      C client,
      @Nullable String provider,
      BiFunction<C, Consumer<O>, C> withOptions,
      Function<@Nullable String, ClientAdapter<O>> adapters) {
    Object given = client;
    C bare = client;
    if (Proxies.adviceOf(client) instanceof TracedService<?> earlier) {
      given = earlier.given;
      bare = type.cast(earlier.target);
      provider = provider != null ? provider : earlier.statedProvider;
    }
    try {
      Configuring<O> configuring = new Configuring<>(adapters.apply(provider));
      C copy = withOptions.apply(bare, configuring);
      ClientAdapter<O> adapter = configuring.adapter();
      boolean instrumented = implementationOf(bare).getName().startsWith("io.opentelemetry.");
      if (adapter.needsCopy()
          && !instrumented
          && implementationOf(copy) != implementationOf(bare)) {
        warn(
            type,
            "It is a decorator that its own withOptions leaves out, so a traced copy would bypass it. Wrap the client first, and decorate the result.");
        return client;
      }
      // A copy is free of OpenTelemetry's own instrumentation, which would add a second span.
      C target = adapter.needsCopy() || instrumented ? Objects.requireNonNull(copy) : bare;
      return Proxies.of(type, given, new TracedService<>(given, target, adapter, provider));
    } catch (LinkageError | RuntimeException cause) {
      // Only a linkage error's message is shown: it names what is missing, and holds no setting.
      warn(
          type,
          "Use one of the versions in docs/clients.md. The cause: "
              + (cause instanceof LinkageError ? cause : cause.getClass().getName()));
      return client;
    }
  }

  /** Returns a provider's name that the user states, or throws if it is none. */
  public static String checkedProvider(String provider) {
    if (provider.isBlank()) {
      throw new IllegalArgumentException(
          "The provider is blank. Give a name such as \"ollama\", or leave it out to detect it.");
    }
    return provider;
  }

  @Override
  public @Nullable Object around(ProxyCall asked) {
    Method method = asked.method();
    if (!method.getDeclaringClass().isInstance(target)) {
      // Another interface of the client that was given, which its copy does not have.
      return asked.proceed();
    }
    ProxyCall call = asked.withTarget(target);
    Class<?> type = method.getReturnType();
    if (!type.isInterface() || !adapter.leadsToModelCalls(blockingName(type))) {
      return adapter.call(call);
    }
    if (call.is("withOptions", 1) && call.firstArgument() instanceof Consumer<?> modifier) {
      return copy(call, modifier);
    }
    return child(call);
  }

  @SuppressWarnings("unchecked")
  private @Nullable Object copy(ProxyCall call, Consumer<?> modifier) {
    Configuring<O> configuring = new Configuring<>(adapter);
    Object copy = call.withFirstArgument(((Consumer<O>) modifier).andThen(configuring)).proceed();
    return copy == null ? null : traced(call, copy, configuring.adapter());
  }

  /** A client gives the same service each time, so the same proxy is given for it. */
  @SuppressWarnings("ReferenceEquality")
  private @Nullable Object child(ProxyCall call) {
    Object service = call.proceed();
    if (service == null) {
      return null;
    }
    return children
        .compute(
            call.method(),
            (method, known) ->
                known != null && known.service() == service
                    ? known
                    : new Child(service, traced(call, service, adapter)))
        .proxy();
  }

  private Object traced(ProxyCall call, Object service, ClientAdapter<O> its) {
    return Proxies.adviceOf(service) instanceof TracedService
        ? service
        : Proxies.of(
            call.method().getReturnType(),
            service,
            new TracedService<>(service, service, its, statedProvider));
  }

  /** Returns the name of the blocking form of a service's interface. */
  public static String blockingName(Class<?> type) {
    return type.getName()
        .replace("Async", "")
        .replace("$WithRawResponse", "")
        .replace(".async.", ".blocking.");
  }

  private static Class<?> implementationOf(Object client) {
    Class<?> type = client.getClass();
    return Proxy.isProxyClass(type) ? Proxy.getInvocationHandler(client).getClass() : type;
  }

  private static void warn(Class<?> type, String remedy) {
    String warning =
        "This "
            + type.getSimpleName()
            + " cannot be traced, so its calls work without Spanmint's spans. "
            + remedy;
    if (LOGGED.add(warning)) {
      Adapter.warn(warning);
    }
  }

  /** A client shows its options only while it is being copied. */
  private static final class Configuring<O> implements Consumer<O> {
    private ClientAdapter<O> adapter;

    Configuring(ClientAdapter<O> adapter) {
      this.adapter = adapter;
    }

    @Override
    public void accept(O options) {
      adapter = adapter.configure(options);
    }

    ClientAdapter<O> adapter() {
      return adapter;
    }
  }
}
