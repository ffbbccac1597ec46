package dev.spanmint.internal.content;

import dev.spanmint.content.Fields;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Retrieved documents: the id and the score of each, and nothing else. */
final class DocumentNodes {
  private final Capture capture;
  private final Simplifier simplifier;

  DocumentNodes(Capture capture, Simplifier simplifier) {
    this.capture = capture;
    this.simplifier = simplifier;
  }

  /** Null if {@code documents} is not empty and yet holds no document. */
  @Nullable Node list(@Nullable Object documents) {
    Object simple = simplifier.simplify(documents);
    Collection<?> elements =
        simple instanceof JsonText.Items items
            ? items.list()
            : simple instanceof Collection<?> collection ? collection : List.of(simple);
    try {
      Iterator<?> iterator = elements.iterator();
      boolean empty = !iterator.hasNext();
      Node first = next(iterator);
      if (first == null && !empty) {
        return null;
      }
      Queue<Node> ahead = new ArrayDeque<>(first == null ? List.of() : List.of(first));
      return ContainerNode.array(capture, () -> ahead.isEmpty() ? next(iterator) : ahead.remove());
    } catch (Throwable e) {
      capture.fault("Reading the documents", e);
      return null;
    }
  }

  private @Nullable Node next(Iterator<?> iterator) {
    while (iterator.hasNext()) {
      Object document = simplifier.simplify(iterator.next());
      CharSequence id = id(simplifier.simplify(field(document, "id")));
      if (id != null
          && simplifier.simplify(field(document, "score")) instanceof Literal score
          && score.isNumber()) {
        return new Shape(capture, Place.ROOT)
            .with("id", AtomNode.string(capture.maskedLabel(id), Place.ROOT))
            .with("score", AtomNode.literal(score.json()))
            .build();
      }
      if (!capture.maySkip()) {
        break;
      }
    }
    return null;
  }

  private static @Nullable CharSequence id(Object simple) {
    if (simple instanceof Literal literal && literal.isNumber()) {
      return literal.json();
    } else if (simple instanceof JsonText.Text text && text.whole()) {
      return text.text();
    }
    return simple instanceof CharSequence text ? text : null;
  }

  private static @Nullable Object field(Object document, String name) {
    if (document instanceof Fields fields) {
      for (int i = 0; i < fields.size(); i++) {
        if (fields.name(i).equals(name)) {
          return fields.value(i);
        }
      }
    } else if (document instanceof JsonText.Members members) {
      return members.byName().get(name);
    }
    return document instanceof Map<?, ?> map ? map.get(name) : null;
  }
}
