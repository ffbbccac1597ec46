package dev.spanmint.internal.lifetime;

import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collector;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A traced stream that is as lazy as its source. Behind a spliterator, {@code flatMap} cannot hear
 * that the consumer has had enough, and computes a whole inner stream. So when the stream is
 * sequential, the consumer's stages are added to the source's own pipeline.
 */
final class TracedStream<E extends @Nullable Object> implements Stream<E> {
  private final Producer producer;

  /** The stages over a traced spliterator, for parallel use. It also holds the stream's state. */
  private final Stream<E> pulled;

  /** The same stages on the source's own pipeline, which has to run inside the span. */
  private final Supplier<Stream<E>> pushed;

  TracedStream(Producer producer, Stream<E> pulled, Supplier<Stream<E>> pushed) {
    this.producer = producer;
    this.pulled = pulled;
    this.pushed = pushed;
  }

  private <R extends @Nullable Object> Stream<R> then(Function<Stream<E>, Stream<R>> stage) {
    return new TracedStream<>(producer, stage.apply(pulled), () -> stage.apply(pushed.get()));
  }

  private <R extends @Nullable Object> R finish(Function<Stream<E>, R> terminal) {
    return finish(terminal, result -> false);
  }

  private <R extends @Nullable Object> R finish(
      Function<Stream<E>, R> terminal, Predicate<R> stoppedEarly) {
    if (isParallel()) {
      try {
        return terminal.apply(pulled);
      } finally {
        producer.cancel();
      }
    }
    Stream<E> pipeline = takePushed();
    R result = producer.produce(() -> terminal.apply(pipeline));
    producer.stopIf(stoppedEarly.test(result));
    producer.end();
    return result;
  }

  private Stream<E> takePushed() {
    // Reads nothing, but a second use now fails as it does on any stream.
    Spliterator<E> unused = pulled.spliterator();
    return pushed.get();
  }

  private void visit(Consumer<Stream<E>> terminal) {
    boolean unused =
        finish(
            stream -> {
              terminal.accept(stream);
              return true;
            });
  }

  /** For primitive stages, and for those that run the consumer's code after the last element. */
  private Stream<E> plain(Function<Stream<E>, Spliterator<E>> read) {
    return TracedStreams.over(this, read).onClose(this::close);
  }

  // Stages.

  @Override
  public Stream<E> filter(Predicate<? super E> predicate) {
    return then(stream -> stream.filter(predicate));
  }

  @Override
  public <R extends @Nullable Object> Stream<R> map(Function<? super E, ? extends R> mapper) {
    return then(stream -> stream.map(mapper));
  }

  @Override
  public <R extends @Nullable Object> Stream<R> flatMap(
      Function<? super E, ? extends Stream<? extends R>> mapper) {
    return then(stream -> stream.flatMap(mapper));
  }

  @Override
  public <R extends @Nullable Object> Stream<R> mapMulti(
      BiConsumer<? super E, ? super Consumer<R>> mapper) {
    return then(stream -> stream.<R>mapMulti(mapper));
  }

  @Override
  public Stream<E> distinct() {
    return then(Stream::distinct);
  }

  @Override
  public Stream<E> peek(Consumer<? super E> action) {
    return then(stream -> stream.peek(action));
  }

  @Override
  public Stream<E> skip(long count) {
    return then(stream -> stream.skip(count));
  }

  @Override
  public Stream<E> dropWhile(Predicate<? super E> predicate) {
    return then(stream -> stream.dropWhile(predicate));
  }

  @Override
  public Stream<E> unordered() {
    return then(Stream::unordered);
  }

  @Override
  public Stream<E> limit(long count) {
    AtomicLong left = new AtomicLong(count);
    producer.stopIf(count == 0);
    return then(
        stream -> stream.limit(count).peek(taken -> producer.stopIf(left.decrementAndGet() == 0)));
  }

  @Override
  public Stream<E> takeWhile(Predicate<? super E> predicate) {
    Predicate<? super E> enough = predicate.negate();
    return then(stream -> stream.takeWhile(next -> !producer.stopIf(enough.test(next))));
  }

  @Override
  public Stream<E> sorted() {
    return plain(all -> all.toList().spliterator()).sorted();
  }

  @Override
  public Stream<E> sorted(Comparator<? super E> comparator) {
    return plain(all -> all.toList().spliterator()).sorted(comparator);
  }

  @Override
  public IntStream mapToInt(ToIntFunction<? super E> mapper) {
    return plain(Stream::spliterator).mapToInt(mapper);
  }

  @Override
  public LongStream mapToLong(ToLongFunction<? super E> mapper) {
    return plain(Stream::spliterator).mapToLong(mapper);
  }

  @Override
  public DoubleStream mapToDouble(ToDoubleFunction<? super E> mapper) {
    return plain(Stream::spliterator).mapToDouble(mapper);
  }

  @Override
  public IntStream flatMapToInt(Function<? super E, ? extends IntStream> mapper) {
    return plain(Stream::spliterator).flatMapToInt(mapper);
  }

  @Override
  public LongStream flatMapToLong(Function<? super E, ? extends LongStream> mapper) {
    return plain(Stream::spliterator).flatMapToLong(mapper);
  }

  @Override
  public DoubleStream flatMapToDouble(Function<? super E, ? extends DoubleStream> mapper) {
    return plain(Stream::spliterator).flatMapToDouble(mapper);
  }

  // Terminal operations.

  @Override
  public void forEach(Consumer<? super E> action) {
    visit(stream -> stream.forEach(action));
  }

  @Override
  public void forEachOrdered(Consumer<? super E> action) {
    visit(stream -> stream.forEachOrdered(action));
  }

  @Override
  public Object[] toArray() {
    return finish(Stream::toArray);
  }

  @Override
  public <A extends @Nullable Object> A[] toArray(IntFunction<A[]> generator) {
    return finish(stream -> stream.toArray(generator));
  }

  @Override
  public List<E> toList() {
    return finish(Stream::toList);
  }

  @Override
  public E reduce(E identity, BinaryOperator<E> accumulator) {
    return finish(stream -> stream.reduce(identity, accumulator));
  }

  @Override
  public Optional<E> reduce(BinaryOperator<E> accumulator) {
    return finish(stream -> stream.reduce(accumulator));
  }

  @Override
  public <U extends @Nullable Object> U reduce(
      U identity, BiFunction<U, ? super E, U> accumulator, BinaryOperator<U> combiner) {
    return finish(stream -> stream.reduce(identity, accumulator, combiner));
  }

  @Override
  public <R extends @Nullable Object> R collect(
      Supplier<R> supplier, BiConsumer<R, ? super E> accumulator, BiConsumer<R, R> combiner) {
    return finish(stream -> stream.collect(supplier, accumulator, combiner));
  }

  @Override
  public <R extends @Nullable Object, A extends @Nullable Object> R collect(
      Collector<? super E, A, R> collector) {
    return isParallel()
        ? finish(stream -> stream.collect(collector))
        : plain(Stream::spliterator).collect(collector);
  }

  @Override
  public Optional<E> min(Comparator<? super E> comparator) {
    return finish(stream -> stream.min(comparator));
  }

  @Override
  public Optional<E> max(Comparator<? super E> comparator) {
    return finish(stream -> stream.max(comparator));
  }

  @Override
  public long count() {
    return finish(Stream::count);
  }

  @Override
  public boolean anyMatch(Predicate<? super E> predicate) {
    return finish(stream -> stream.anyMatch(predicate), found -> found);
  }

  @Override
  public boolean allMatch(Predicate<? super E> predicate) {
    return !anyMatch(predicate.negate());
  }

  @Override
  public boolean noneMatch(Predicate<? super E> predicate) {
    return !anyMatch(predicate);
  }

  @Override
  public Optional<E> findFirst() {
    return finish(Stream::findFirst, Optional::isPresent);
  }

  @Override
  public Optional<E> findAny() {
    return finish(Stream::findAny, Optional::isPresent);
  }

  @Override
  public Iterator<E> iterator() {
    return Spliterators.iterator(spliterator());
  }

  @Override
  public Spliterator<E> spliterator() {
    return isParallel() ? pulled.spliterator() : TracedSpliterator.of(producer, takePushed());
  }

  // State. As the JDK's do, these change the stream in place.

  @Override
  public boolean isParallel() {
    return pulled.isParallel();
  }

  @Override
  public Stream<E> sequential() {
    Stream<E> unused = pulled.sequential();
    return this;
  }

  @Override
  public Stream<E> parallel() {
    Stream<E> unused = pulled.parallel();
    return this;
  }

  @Override
  public Stream<E> onClose(Runnable handler) {
    Stream<E> unused = pulled.onClose(handler);
    return this;
  }

  @Override
  public void close() {
    pulled.close();
  }
}
