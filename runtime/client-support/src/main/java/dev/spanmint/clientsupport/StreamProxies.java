package dev.spanmint.clientsupport;

import dev.spanmint.spi.Proxies;
import dev.spanmint.spi.extension.ProxyCall;
import java.util.Iterator;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * Shows either client's {@code StreamResponse} and {@code AsyncStreamResponse} to a {@link
 * ClientStream}. The two clients' types have the same methods, and no supertype in common.
 */
@SuppressWarnings("unchecked")
public final class StreamProxies {
  private StreamProxies() {}

  /** Returns a {@code StreamResponse} that ends a span. */
  public static <S, E> S blocking(Class<? super S> type, S source, ClientStream<E> life) {
    return (S) Proxies.of(type, source, new Blocking<>(life));
  }

  /** Returns an {@code AsyncStreamResponse} that ends a span. */
  public static <S, E> S async(
      Class<? super S> type,
      S source,
      Function<S, CompletionStage<?>> completion,
      ClientStream<E> life) {
    // Following the stream below, if it is traced, lets its span end first.
    CompletionStage<?> end =
        Proxies.adviceOf(source) instanceof Async<?> below
            ? below.heard()
            : completion.apply(source);
    return (S) Proxies.of(type, source, new Async<>(life, life.follow(end)));
  }

  private static @Nullable Object closeOrProceed(ProxyCall call, ClientStream<?> life) {
    if (!call.is("close", 0)) {
      return call.proceed();
    }
    life.close(call::proceed);
    return null;
  }

  private record Blocking<E>(ClientStream<E> life) implements ProxyCall.Advice {
    @Override
    public @Nullable Object around(ProxyCall call) {
      if (call.is("stream", 0)) {
        Stream<E> elements = (Stream<E>) call.proceed();
        return elements == null ? null : life.pull(elements);
      }
      if (call.is("iterator", 0) && call.method().getReturnType() == Iterator.class) {
        Iterator<E> elements = (Iterator<E>) call.proceed();
        return elements == null
            ? null
            : pull(Spliterators.spliteratorUnknownSize(elements, Spliterator.ORDERED)).iterator();
      }
      if (call.is("spliterator", 0) && call.method().getReturnType() == Spliterator.class) {
        Spliterator<E> elements = (Spliterator<E>) call.proceed();
        return elements == null ? null : pull(elements).spliterator();
      }
      if (call.is("forEach", 1) && call.firstArgument() instanceof Consumer<?> action) {
        life.pushAll(watching -> call.withFirstArgument(watching).proceed(), (Consumer<E>) action);
        return null;
      }
      return closeOrProceed(call, life);
    }

    private Stream<E> pull(Spliterator<E> elements) {
      return life.pull(StreamSupport.stream(elements, false));
    }
  }

  private record Async<E>(ClientStream<E> life, CompletionStage<?> heard)
      implements ProxyCall.Advice {
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The caller gets the future.
    public @Nullable Object around(ProxyCall call) {
      if (call.is("onCompleteFuture", 0) && call.proceed() instanceof CompletableFuture<?> end) {
        return life.heardFirst(end);
      }
      Object handler = call.firstArgument();
      if (handler == null || !call.method().getName().equals("subscribe")) {
        return closeOrProceed(call, life);
      }
      Class<?> type = call.method().getParameterTypes()[0];
      return call.withFirstArgument(Proxies.of(type, handler, this::hear)).proceed();
    }

    private @Nullable Object hear(ProxyCall call) {
      Object argument = call.firstArgument();
      if (call.is("onNext", 1) && argument != null) {
        life.push((E) argument, element -> call.proceed());
        return null;
      }
      if (call.is("onComplete", 1) && argument instanceof Optional<?> failure) {
        life.pushEnd((Optional<Throwable>) failure);
      }
      return call.proceed();
    }
  }
}
