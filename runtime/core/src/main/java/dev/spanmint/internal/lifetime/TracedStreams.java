package dev.spanmint.internal.lifetime;

import dev.spanmint.StreamLifetime;
import dev.spanmint.TypedSpan;
import io.opentelemetry.context.Scope;
import java.util.Spliterator;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Streams whose span ends when they are exhausted, fail or are closed. */
public final class TracedStreams {
  private TracedStreams() {}

  /** Tells whether a stream is the JDK's own, so that another can stand in for it. */
  public static boolean isPlain(Stream<?> stream) {
    return stream.getClass().getName().startsWith("java.util.stream.");
  }

  /** Returns the traced stream. A null source ends the span, and is returned. */
  public static <E extends @Nullable Object> Stream<E> of(TypedSpan<?> span, Stream<E> source) {
    if (source == null) {
      span.end();
      return source;
    }
    StreamLifetime lifetime = StreamLifetime.of(span);
    return of(lifetime, source, lifetime::element);
  }

  /** Returns the traced stream, whose elements are shown to an observer that does not throw. */
  public static <E extends @Nullable Object> Stream<E> of(
      StreamLifetime lifetime, Stream<E> source, Consumer<E> observer) {
    Supplier<Spliterator<E>> elements = () -> TracedSpliterator.of(lifetime, source, observer);
    return StreamSupport.stream(elements, TracedSpliterator.CHARACTERISTICS, source.isParallel())
        .onClose(() -> close(lifetime, source::close));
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
