package dev.spanmint.internal.content;

import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Children for a {@link ContainerNode}, read one at a time. */
final class Sources {
  private Sources() {}

  /** The elements of a collection, which is first touched when a child is wanted. */
  static <T extends @Nullable Object> ContainerNode.Source of(
      Iterable<T> elements, Function<T, Node> node) {
    return new ContainerNode.Source() {
      private @Nullable Iterator<T> iterator;

      @Override
      public @Nullable Node next() {
        if (iterator == null) {
          iterator = elements.iterator();
        }
        return iterator.hasNext() ? node.apply(iterator.next()) : null;
      }
    };
  }

  /** The elements of a list that may be a lazy view. One that cannot be read is skipped. */
  static <T> ContainerNode.Source skippingFaults(
      List<T> list, boolean fromEnd, Capture capture, Function<T, Node> node) {
    return new ContainerNode.Source() {
      private int size = -1;
      private int count;

      @Override
      public @Nullable Node next() {
        if (size < 0) {
          size = list.size();
        }
        while (count < size) {
          int index = count++;
          try {
            return node.apply(list.get(fromEnd ? size - 1 - index : index));
          } catch (Throwable e) {
            capture.fault("Reading an element of a list", e);
            if (!capture.maySkip()) {
              break;
            }
          }
        }
        return null;
      }
    };
  }
}
