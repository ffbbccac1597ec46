package dev.spanmint.internal.lifetime;

import dev.spanmint.StreamLifetime;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.util.Optional;
import java.util.Spliterator;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One part of a traced stream. The span ends when the last part is exhausted. */
final class TracedSpliterator<E extends @Nullable Object> implements Spliterator<E> {
  /** Not sized, or {@code count()} would return without the span ever hearing of it. */
  static final int CHARACTERISTICS = ORDERED;

  private final StreamLifetime lifetime;
  private final Spliterator<E> source;
  private final Consumer<E> observer;
  private final AtomicInteger openParts;
  private boolean exhausted;

  private TracedSpliterator(
      StreamLifetime lifetime,
      Spliterator<E> source,
      Consumer<E> observer,
      AtomicInteger openParts) {
    this.lifetime = lifetime;
    this.source = source;
    this.observer = observer;
    this.openParts = openParts;
    openParts.incrementAndGet();
  }

  static <E extends @Nullable Object> Spliterator<E> of(
      StreamLifetime lifetime, Stream<E> source, Consumer<E> observer) {
    return new TracedSpliterator<>(
        lifetime, produce(lifetime, source::spliterator), observer, new AtomicInteger());
  }

  @Override
  public boolean tryAdvance(Consumer<? super E> action) {
    Consumer<E> consumer = outsideSpan(action);
    boolean advanced = produce(lifetime, () -> source.tryAdvance(consumer));
    if (!advanced) {
      exhaust();
    }
    return advanced;
  }

  @Override
  public void forEachRemaining(Consumer<? super E> action) {
    Consumer<E> consumer = outsideSpan(action);
    produce(
        lifetime,
        () -> {
          source.forEachRemaining(consumer);
          return true;
        });
    exhaust();
  }

  @Override
  public @Nullable Spliterator<E> trySplit() {
    Optional<Spliterator<E>> prefix =
        produce(lifetime, () -> Optional.ofNullable(source.trySplit()));
    return prefix.isEmpty()
        ? null
        : new TracedSpliterator<>(lifetime, prefix.get(), observer, openParts);
  }

  @Override
  public long estimateSize() {
    return produce(lifetime, source::estimateSize);
  }

  @Override
  public int characteristics() {
    return CHARACTERISTICS;
  }

  private static <T> T produce(StreamLifetime lifetime, Supplier<T> work) {
    try (Scope current = lifetime.producing()) {
      return work.get();
    } catch (Throwable failure) {
      lifetime.fail(failure);
      throw failure;
    }
  }

  private Consumer<E> outsideSpan(Consumer<? super E> action) {
    Context consumers = Context.current();
    return element -> {
      observer.accept(element);
      try (Scope current = consumers.makeCurrent()) {
        action.accept(element);
      } catch (Throwable failure) {
        // The consumer's failure is not the stream's.
        lifetime.cancel();
        throw failure;
      }
    };
  }

  private void exhaust() {
    if (!exhausted) {
      exhausted = true;
      if (openParts.decrementAndGet() == 0) {
        lifetime.complete();
      }
    }
  }
}
