package dev.spanmint.internal.lifetime;

import dev.spanmint.StreamLifetime;
import dev.spanmint.TypedSpan;
import io.opentelemetry.context.Scope;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An iterator whose span is current while it produces, and ends when it is exhausted or fails. */
public class TracedIterator<E extends @Nullable Object> implements Iterator<E> {
  private static final Class<?> OF_A_STREAM = Stream.empty().iterator().getClass();

  final StreamLifetime lifetime;
  private final Iterator<E> source;
  private boolean promised;

  private TracedIterator(TypedSpan<?> span, Iterator<E> source) {
    this.lifetime = StreamLifetime.of(span);
    this.source = source;
  }

  /**
   * Tells whether an iterator is a stream's or ours, so that another can stand in for it. The JDK's
   * other iterators are over collections, and have no work left to trace.
   */
  public static boolean isPlain(Iterator<?> iterator) {
    return iterator instanceof TracedIterator || iterator.getClass() == OF_A_STREAM;
  }

  /** Returns the traced iterator. A null source ends the span, and is returned. */
  public static <E extends @Nullable Object> Iterator<E> of(TypedSpan<?> span, Iterator<E> source) {
    if (source == null) {
      span.end();
      return source;
    }
    return source instanceof AutoCloseable resource
        ? new Closeable<>(span, source, resource)
        : new TracedIterator<>(span, source);
  }

  @Override
  public boolean hasNext() {
    boolean more;
    try (Scope current = lifetime.producing()) {
      more = source.hasNext();
    } catch (Throwable failure) {
      lifetime.fail(failure);
      throw failure;
    }
    promised = more;
    if (more) {
      lifetime.touch();
    } else {
      lifetime.complete();
    }
    return more;
  }

  @Override
  public E next() {
    E element;
    try (Scope current = lifetime.producing()) {
      element = source.next();
    } catch (Throwable failure) {
      if (failure instanceof NoSuchElementException && !promised) {
        lifetime.complete();
      } else {
        lifetime.fail(failure);
      }
      throw failure;
    }
    promised = false;
    lifetime.element(element);
    return element;
  }

  @Override
  public void remove() {
    source.remove();
  }

  /** Callers that close an iterator if they can still get to do so. */
  @SuppressWarnings("try")
  private static final class Closeable<E extends @Nullable Object> extends TracedIterator<E>
      implements AutoCloseable {
    private final AutoCloseable resource;

    Closeable(TypedSpan<?> span, Iterator<E> source, AutoCloseable resource) {
      super(span, source);
      this.resource = resource;
    }

    @Override
    public void close() throws Exception {
      try (Scope current = lifetime.producing()) {
        resource.close();
      } finally {
        lifetime.cancel();
      }
    }
  }
}
