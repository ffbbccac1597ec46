package dev.spanmint.internal.content;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An array or an object. It reads a child, lets it grow to an allowance, and reads the next. What
 * is left after the last child is shared evenly by those that want more, so one huge child does not
 * crowd out its siblings.
 */
final class ContainerNode extends Node {
  /** Yields the children, then null. It runs users' code, so it may throw. */
  interface Source {
    @Nullable Node next();
  }

  private enum Kind {
    OBJECT,
    ARRAY,
    REVERSED_ARRAY
  }

  /** A child that leaves this much room unused has no more to show, as after a huge image. */
  private static final int PLENTY = 512;

  private final Kind kind;
  private final int allowance;
  private final Capture capture;
  private final List<Node> children = new ArrayList<>();
  private final List<Node> wanting = new ArrayList<>();
  private @Nullable Source source;

  /** Read from the source, but too big to add so far. */
  private @Nullable Node waiting;

  /** The latest child, until it has had its allowance. */
  private @Nullable Node starting;

  private ContainerNode(Kind kind, int allowance, @Nullable Source source, Capture capture) {
    this.kind = kind;
    this.allowance = allowance;
    this.source = source;
    this.capture = capture;
    size = 2;
  }

  /** An object that shows a little of many members rather than all of a few. */
  static ContainerNode object(Capture capture, Source members) {
    return new ContainerNode(Kind.OBJECT, smallAllowance(capture), members, capture);
  }

  /** An object that has all of these members at any size, as a schema requires. */
  static ContainerNode required(Capture capture, List<Node> members) {
    ContainerNode object = new ContainerNode(Kind.OBJECT, 0, null, capture);
    members.forEach(object::add);
    object.wanting.addAll(members);
    return object;
  }

  /** An array that shows its first elements whole, unless they are huge. */
  static ContainerNode array(Capture capture, Source elements) {
    return new ContainerNode(Kind.ARRAY, capture.limit / 4, elements, capture);
  }

  /** An array that shows a little of many elements rather than all of a few. */
  static ContainerNode overview(Capture capture, Source elements) {
    return new ContainerNode(Kind.ARRAY, smallAllowance(capture), elements, capture);
  }

  /** An array that is read from its end, and in which only the oldest element shown is cut. */
  static ContainerNode newestFirst(Capture capture, Source elements) {
    return new ContainerNode(Kind.REVERSED_ARRAY, Integer.MAX_VALUE, elements, capture);
  }

  private static int smallAllowance(Capture capture) {
    return Math.min(128, capture.limit / 8);
  }

  /** Makes the first child part of the smallest size, where an empty container would mislead. */
  ContainerNode keepingFirst() {
    starting = read();
    if (starting != null) {
      add(starting);
    }
    return this;
  }

  @Override
  void growTo(int maxSize) {
    if (addChildren(maxSize)) {
      share(maxSize);
      complete = source == null && wanting.isEmpty();
    }
  }

  /** Returns false if the room ran out before the latest child had its allowance. */
  private boolean addChildren(int maxSize) {
    while (true) {
      if (starting != null) {
        int due = Math.max(0, allowance - starting.size);
        int room = maxSize - size;
        size += starting.grow(Math.min(due, room));
        if (!starting.complete) {
          if (room < due && maxSize - size < PLENTY) {
            return false;
          }
          wanting.add(starting);
        }
        starting = null;
      }
      Node child = waiting != null ? waiting : read();
      if (child == null || size + separator() + child.size > maxSize) {
        waiting = child;
        return true;
      }
      add(child);
      starting = child;
      waiting = null;
    }
  }

  private void share(int maxSize) {
    wanting.removeIf(child -> child.complete);
    // Small children go first, so that a huge text is read and masked for its final size.
    offer(smallAllowance(capture), maxSize);
    boolean someFinished = true;
    while (someFinished && !wanting.isEmpty()) {
      someFinished = offer((maxSize - size) / wanting.size(), maxSize);
    }
    offer(Integer.MAX_VALUE, maxSize);
  }

  /** Offers each child up to {@code budget}, and returns whether one became complete. */
  private boolean offer(int budget, int maxSize) {
    for (int i = 0; i < wanting.size(); i++) {
      int room = maxSize - size;
      int fair = budget == Integer.MAX_VALUE ? room : room / (wanting.size() - i);
      size += wanting.get(i).grow(Math.min(budget, fair));
    }
    return wanting.removeIf(child -> child.complete);
  }

  private @Nullable Node read() {
    Node child = null;
    try {
      child = source == null ? null : source.next();
    } catch (Throwable e) {
      capture.fault("Reading a collection", e);
      capture.lose();
    }
    if (child == null) {
      source = null;
    }
    return child;
  }

  private void add(Node child) {
    size += separator() + child.size;
    children.add(child);
  }

  private int separator() {
    return children.isEmpty() ? 0 : 1;
  }

  @Override
  void write(StringBuilder out) {
    out.append(kind == Kind.OBJECT ? '{' : '[');
    int count = children.size();
    for (int i = 0; i < count; i++) {
      if (i > 0) {
        out.append(',');
      }
      children.get(kind == Kind.REVERSED_ARRAY ? count - 1 - i : i).write(out);
    }
    out.append(kind == Kind.OBJECT ? '}' : ']');
  }
}
