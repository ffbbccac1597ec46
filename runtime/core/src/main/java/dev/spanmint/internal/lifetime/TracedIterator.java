package dev.spanmint.internal.lifetime;

import dev.spanmint.internal.facade.StandIn;
import dev.spanmint.spi.extension.Lifetime;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An iterator whose span is current while it produces, and ends when it is exhausted or fails. */
class TracedIterator<E extends @Nullable Object> implements Iterator<E> {
  private static final Class<?> OF_A_STREAM = Stream.empty().iterator().getClass();

  private static final StandIn.Maker STAND_INS =
      new StandIn.Maker(Iterator.class, AutoCloseable.class);

  final Border border;
  private final Lifetime lifetime;
  private final Iterator<E> source;
  private boolean promised;

  private TracedIterator(Lifetime lifetime, Iterator<E> source) {
    this.lifetime = lifetime;
    this.source = source;
    border = new Border(lifetime);
  }

  /**
   * Tells whether an iterator is a stream's or ours, so that another can stand in for it. The JDK's
   * other iterators are over collections, and have no work left to trace.
   */
  static boolean isPlain(Iterator<?> iterator) {
    return iterator instanceof TracedIterator
        || iterator instanceof StandIn
        || iterator.getClass() == OF_A_STREAM;
  }

  static <E extends @Nullable Object> Iterator<E> of(Lifetime lifetime, Iterator<E> source) {
    Iterator<E> traced =
        source instanceof AutoCloseable resource
            ? new Closing<>(lifetime, source, resource)
            : new TracedIterator<>(lifetime, source);
    return STAND_INS.of(traced, source);
  }

  @Override
  public boolean hasNext() {
    promised = border.produce(source::hasNext);
    if (!promised) {
      lifetime.complete();
    }
    return promised;
  }

  @Override
  public E next() {
    E element = border.produce(this::take);
    promised = false;
    lifetime.element(element);
    return element;
  }

  @Override
  public void forEachRemaining(Consumer<? super E> action) {
    Consumer<E> outside = border.handingOver(lifetime::element, action::accept);
    border.produce(Border.valued(() -> source.forEachRemaining(outside)));
    lifetime.complete();
  }

  @Override
  public void remove() {
    source.remove();
  }

  private E take() {
    try {
      return source.next();
    } catch (NoSuchElementException exhausted) {
      if (!promised) {
        lifetime.complete();
      }
      throw exhausted;
    }
  }

  @SuppressWarnings("try")
  private static final class Closing<E extends @Nullable Object> extends TracedIterator<E>
      implements AutoCloseable {
    private final AutoCloseable resource;

    Closing(Lifetime lifetime, Iterator<E> source, AutoCloseable resource) {
      super(lifetime, source);
      this.resource = resource;
    }

    @Override
    public void close() throws Exception {
      border.close(resource::close);
    }
  }
}
