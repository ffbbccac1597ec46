package dev.spanmint.reactor;

import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.CoreSubscriber;
import reactor.core.Disposable;
import reactor.core.Fuseable;
import reactor.core.Scannable;
import reactor.core.publisher.ConnectableFlux;
import reactor.core.publisher.Flux;
import reactor.core.publisher.GroupedFlux;
import reactor.core.publisher.Mono;

/**
 * Publishers that stand in for another, and subscribe to it in their own way. Operators choose how
 * to run by a source's type, so a stand-in is fuseable if its source is.
 */
final class StandIns {
  interface StandIn extends Scannable {
    /** Tells whether its subscribers hear every signal in their own turn. */
    boolean isGuarded();
  }

  private StandIns() {}

  /** Returns how a stand-in subscribes, and null for any other publisher. */
  static @Nullable Object subscribingOf(Object publisher) {
    return publisher instanceof OfMono<?> mono
        ? mono.subscribing
        : publisher instanceof OfFlux<?> flux ? flux.subscribing : null;
  }

  static boolean canReplace(Object publisher) {
    return (publisher instanceof Mono || publisher instanceof Flux)
        && !(publisher instanceof Callable
            || publisher instanceof ConnectableFlux
            || publisher instanceof GroupedFlux
            || publisher instanceof Disposable);
  }

  static <T> Publisher<T> of(
      Publisher<T> source, boolean guarded, Consumer<CoreSubscriber<T>> subscribing) {
    return source instanceof Mono<T> mono
        ? mono(mono, guarded, subscribing)
        : flux((Flux<T>) source, guarded, subscribing);
  }

  static <T> Mono<T> mono(
      Mono<T> source, boolean guarded, Consumer<CoreSubscriber<T>> subscribing) {
    return source instanceof Fuseable
        ? new FuseableMono<>(source, guarded, subscribing)
        : new OfMono<>(source, guarded, subscribing);
  }

  static <T> Flux<T> flux(
      Flux<T> source, boolean guarded, Consumer<CoreSubscriber<T>> subscribing) {
    return source instanceof Fuseable
        ? new FuseableFlux<>(source, guarded, subscribing)
        : new OfFlux<>(source, guarded, subscribing);
  }

  static class OfMono<T> extends Mono<T> implements StandIn {
    final Mono<T> source;
    private final boolean guarded;
    private final Consumer<CoreSubscriber<T>> subscribing;

    OfMono(Mono<T> source, boolean guarded, Consumer<CoreSubscriber<T>> subscribing) {
      this.source = source;
      this.guarded = guarded;
      this.subscribing = subscribing;
    }

    @Override
    @SuppressWarnings("unchecked") // A subscriber only takes elements.
    public void subscribe(CoreSubscriber<? super T> subscriber) {
      subscribing.accept((CoreSubscriber<T>) subscriber);
    }

    @Override
    public boolean isGuarded() {
      return guarded;
    }

    @Override
    @SuppressWarnings("rawtypes") // As Scannable declares it.
    public @Nullable Object scanUnsafe(Attr key) {
      return Scannable.from(source).scanUnsafe(key);
    }

    @Override
    public String stepName() {
      return Scannable.from(source).stepName();
    }

    @Override
    public String toString() {
      return source.toString();
    }
  }

  private static final class FuseableMono<T> extends OfMono<T> implements Fuseable {
    FuseableMono(Mono<T> source, boolean guarded, Consumer<CoreSubscriber<T>> subscribing) {
      super(source, guarded, subscribing);
    }
  }

  static class OfFlux<T> extends Flux<T> implements StandIn {
    final Flux<T> source;
    private final boolean guarded;
    private final Consumer<CoreSubscriber<T>> subscribing;

    OfFlux(Flux<T> source, boolean guarded, Consumer<CoreSubscriber<T>> subscribing) {
      this.source = source;
      this.guarded = guarded;
      this.subscribing = subscribing;
    }

    @Override
    @SuppressWarnings("unchecked") // A subscriber only takes elements.
    public void subscribe(CoreSubscriber<? super T> subscriber) {
      subscribing.accept((CoreSubscriber<T>) subscriber);
    }

    @Override
    public boolean isGuarded() {
      return guarded;
    }

    @Override
    public int getPrefetch() {
      return source.getPrefetch();
    }

    @Override
    @SuppressWarnings("rawtypes") // As Scannable declares it.
    public @Nullable Object scanUnsafe(Attr key) {
      return Scannable.from(source).scanUnsafe(key);
    }

    @Override
    public String stepName() {
      return Scannable.from(source).stepName();
    }

    @Override
    public String toString() {
      return source.toString();
    }
  }

  private static final class FuseableFlux<T> extends OfFlux<T> implements Fuseable {
    FuseableFlux(Flux<T> source, boolean guarded, Consumer<CoreSubscriber<T>> subscribing) {
      super(source, guarded, subscribing);
    }
  }
}
