package dev.spanmint.internal.lifetime;

import io.opentelemetry.context.Context;
import java.util.Spliterator;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One part of a traced stream. The span ends when the last part is exhausted. */
final class TracedSpliterator<E extends @Nullable Object> implements Spliterator<E> {
  /** Not sized, or {@code count()} would return without the span ever hearing of it. */
  static final int CHARACTERISTICS = ORDERED;

  private final Producer producer;
  private final Spliterator<E> source;
  private final AtomicInteger openParts;
  private boolean exhausted;

  private TracedSpliterator(Producer producer, Spliterator<E> source, AtomicInteger openParts) {
    this.producer = producer;
    this.source = source;
    this.openParts = openParts;
    openParts.incrementAndGet();
  }

  static <E extends @Nullable Object> Spliterator<E> of(Producer producer, Stream<E> source) {
    return new TracedSpliterator<>(
        producer, producer.produce(source::spliterator), new AtomicInteger());
  }

  @Override
  public boolean tryAdvance(Consumer<? super E> action) {
    Consumer<E> consumer = outsideSpan(action);
    boolean advanced = producer.produce(() -> source.tryAdvance(consumer));
    if (!advanced) {
      exhaust();
    }
    return advanced;
  }

  @Override
  public void forEachRemaining(Consumer<? super E> action) {
    Consumer<E> consumer = outsideSpan(action);
    producer.produce(
        () -> {
          source.forEachRemaining(consumer);
          return true;
        });
    exhaust();
  }

  @Override
  public @Nullable Spliterator<E> trySplit() {
    Spliterator<E> prefix = producer.<@Nullable Spliterator<E>>produce(source::trySplit);
    return prefix == null ? null : new TracedSpliterator<>(producer, prefix, openParts);
  }

  @Override
  public long estimateSize() {
    return producer.produce(source::estimateSize);
  }

  @Override
  public int characteristics() {
    return CHARACTERISTICS;
  }

  private Consumer<E> outsideSpan(Consumer<? super E> action) {
    Context consumers = Context.current();
    return element -> producer.handOver(element, action, consumers);
  }

  private void exhaust() {
    if (!exhausted) {
      exhausted = true;
      if (openParts.decrementAndGet() == 0) {
        producer.end();
      }
    }
  }
}
