package dev.spanmint.internal.lifetime;

import dev.spanmint.StreamLifetime;
import dev.spanmint.TypedSpan;
import io.opentelemetry.context.Scope;
import java.util.Spliterator;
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
    Supplier<Spliterator<E>> elements = () -> TracedSpliterator.of(lifetime, source);
    return StreamSupport.stream(elements, TracedSpliterator.CHARACTERISTICS, source.isParallel())
        .onClose(() -> close(lifetime, source));
  }

  private static void close(StreamLifetime lifetime, Stream<?> source) {
    try (Scope current = lifetime.producing()) {
      source.close();
    } catch (Throwable failure) {
      lifetime.fail(failure);
      throw failure;
    }
    lifetime.cancel();
  }
}
