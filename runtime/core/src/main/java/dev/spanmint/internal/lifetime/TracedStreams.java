package dev.spanmint.internal.lifetime;

import dev.spanmint.StreamLifetime;
import dev.spanmint.TypedSpan;
import io.opentelemetry.context.Scope;
import java.util.Spliterator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Streams whose span ends when their terminal operation does, or when they are closed. */
public final class TracedStreams {
  private TracedStreams() {}

  /** Tells whether a stream is the JDK's or ours, so that another can stand in for it. */
  public static boolean isPlain(Stream<?> stream) {
    return stream instanceof TracedStream
        || stream.getClass().getName().startsWith("java.util.stream.");
  }

  /** Returns the traced stream. A null source ends the span, and is returned. */
  public static <E extends @Nullable Object> Stream<E> of(TypedSpan<?> span, Stream<E> source) {
    if (source == null) {
      span.end();
      return source;
    }
    StreamLifetime lifetime = StreamLifetime.of(span);
    Stream<E> pulled = of(lifetime, source, lifetime::element);
    // Stream's default mapMulti buffers, so another library's stream would not leave the span.
    if (!isPlain(source)) {
      return pulled;
    }
    Producer producer = new Producer(lifetime);
    return new TracedStream<>(
        producer,
        pulled,
        () -> source.sequential().peek(lifetime::element).<E>mapMulti(producer::handOver));
  }

  /**
   * Returns a stream whose span stays open until it is exhausted or closed, as a client's response
   * does. Its elements are shown to an observer that does not throw.
   */
  public static <E extends @Nullable Object> Stream<E> of(
      StreamLifetime lifetime, Stream<E> source, Consumer<E> observer) {
    Producer producer = new Producer(lifetime);
    return over(source, elements -> TracedSpliterator.of(producer, elements.peek(observer)))
        .onClose(() -> close(lifetime, source::close));
  }

  /** Returns a stream of the JDK's that reads the source late, and in parallel if it then is so. */
  static <E extends @Nullable Object> Stream<E> over(
      Stream<E> source, Function<Stream<E>, Spliterator<E>> read) {
    var elements =
        new Supplier<Spliterator<E>>() {
          final Stream<E> stream =
              StreamSupport.stream(this, TracedSpliterator.CHARACTERISTICS, source.isParallel());

          @Override
          public Spliterator<E> get() {
            return read.apply(stream.isParallel() ? source.parallel() : source.sequential());
          }
        };
    return elements.stream;
  }

  /** Closes a source within its span, and then ends the span unless it has ended. */
  public static void close(StreamLifetime lifetime, Runnable closing) {
    try (Scope current = lifetime.producing()) {
      closing.run();
    } catch (Throwable failure) {
      lifetime.fail(failure);
      throw failure;
    }
    lifetime.cancel();
  }
}
