package dev.spanmint.clientsupport;

import dev.spanmint.TypedSpan;
import dev.spanmint.generated.Invocation;
import dev.spanmint.spi.Lifetimes;
import dev.spanmint.spi.extension.Lifetime;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The life of a span that ends with a client's {@code StreamResponse} or {@code
 * AsyncStreamResponse}. The two clients' types behave alike and share no supertype.
 */
public final class ClientStream<E> {
  private final Lifetime lifetime;
  private final Consumer<E> observer;
  private final Consumer<Throwable> onFailure;
  private final @Nullable Predicate<E> hidden;
  private final boolean hasSpansBelow;
  private volatile boolean closing;

  private ClientStream(
      Lifetime lifetime,
      Consumer<E> observer,
      Consumer<Throwable> onFailure,
      @Nullable Predicate<E> hidden,
      boolean hasSpansBelow) {
    this.lifetime = lifetime;
    this.observer = observer;
    this.onFailure = onFailure;
    this.hidden = hidden;
    this.hasSpansBelow = hasSpansBelow;
  }

  /**
   * Serves the model call itself, showing each element to an observer that does not throw.
   *
   * @param onFailure ends the span of a pushed stream that has failed, perhaps before it began
   * @param hidden picks the elements that only the observer is to see
   */
  public static <E> ClientStream<E> ofCall(
      Lifetime lifetime,
      Consumer<E> observer,
      Consumer<Throwable> onFailure,
      @Nullable Predicate<E> hidden) {
    return new ClientStream<>(lifetime, observer, onFailure, hidden, false);
  }

  /** Decorates a stream that a traced method returned. Null ends the span. */
  public static <E, S> S traceResult(
      Invocation call, S stream, BiFunction<S, ClientStream<E>, S> decorator) {
    TypedSpan<?> span = call.detach();
    if (stream == null) {
      span.end();
      return stream;
    }
    Lifetime lifetime = Lifetimes.of(span);
    return decorator.apply(
        stream, new ClientStream<>(lifetime, lifetime::element, lifetime::fail, null, true));
  }

  /** Returns the elements of a blocking stream. */
  Stream<E> pull(Stream<E> source) {
    Stream<E> elements = Lifetimes.stream(lifetime, source, observer);
    return hidden == null ? elements : elements.filter(hidden.negate());
  }

  /** Runs a blocking stream's {@code forEach}. The action runs in the caller's context. */
  void pushAll(Consumer<Consumer<E>> forEach, Consumer<E> action) {
    Consumer<E> inCaller = Context.current().wrapConsumer(action);
    try (Scope current = lifetime.producing()) {
      forEach.accept(element -> push(element, inCaller));
    } catch (Throwable failure) {
      pushEnd(Optional.of(failure));
      throw failure;
    }
    lifetime.complete();
  }

  /** Hands an element to the application. */
  void push(E element, Consumer<E> handler) {
    observer.accept(element);
    if (hidden != null && hidden.test(element)) {
      return;
    }
    try {
      handler.accept(element);
    } catch (Throwable failure) {
      // The client reports this as the stream's failure, which it is not.
      closing = true;
      throw failure;
    }
  }

  /** Takes the end of a stream that was pushed. */
  void pushEnd(Optional<Throwable> failure) {
    if (closing) {
      lifetime.cancel();
    } else {
      failure.ifPresentOrElse(onFailure, lifetime::complete);
    }
  }

  /**
   * Follows the completion of an asynchronous stream, for the ends that no subscriber hears of.
   *
   * @return a stage that completes after this has heard of it
   */
  CompletionStage<?> follow(CompletionStage<?> completion) {
    return completion.whenComplete(
        (nothing, failure) -> {
          if (closing) {
            return;
          }
          if (failure != null) {
            onFailure.accept(failure);
          } else {
            // Neither exhausted nor closed by the application: the client collected it.
            lifetime.abandon();
          }
        });
  }

  /**
   * Returns a stand-in for a stream's completion. A future runs its newest callback first, so the
   * application's would close a failed stream, and its span would end as cancelled.
   */
  <T> CompletableFuture<T> heardFirst(CompletableFuture<T> completion) {
    return Lifetimes.future(
        completion,
        nothing -> nothing,
        failure -> {
          if (failure != null && !closing) {
            onFailure.accept(failure);
          }
        });
  }

  /** Closes the client's stream and ends the span, after any below it. */
  void close(Runnable source) {
    closing = true;
    if (!hasSpansBelow) {
      // Closing breaks a read that another thread is in, which must not count as a failure.
      lifetime.cancel();
    }
    Lifetimes.close(lifetime, source);
  }
}
