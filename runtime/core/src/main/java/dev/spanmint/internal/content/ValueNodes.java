package dev.spanmint.internal.content;

import dev.spanmint.content.Fields;
import dev.spanmint.content.Message;
import dev.spanmint.content.Part;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes the node for any value. */
final class ValueNodes {
  /** A longer number is written as a string, which can be cut. */
  private static final int MAX_NUMBER = 48;

  final Capture capture;
  private final Simplifier simplifier;

  ValueNodes(Capture capture, Simplifier simplifier) {
    this.capture = capture;
    this.simplifier = simplifier;
  }

  MessageNodes messages() {
    return new MessageNodes(this);
  }

  Node node(@Nullable Object value, Place place) {
    return node(value, simplifier.simplify(value), place);
  }

  /** A string: the value itself if it is text, and otherwise its JSON. */
  Node string(@Nullable Object value, Place place) {
    Object simple = simplifier.simplify(value);
    boolean text =
        simple instanceof CharSequence || simple instanceof Note || simple instanceof JsonText.Text;
    return text || place.escaping() == Escaping.NESTED
        ? node(value, simple, place)
        : new QuotedNode(node(value, simple, place.quoted()));
  }

  private Node node(@Nullable Object value, Object simple, Place place) {
    if (simple instanceof CharSequence text) {
      return TextNode.content(text, true, place.escaping(), capture);
    } else if (simple instanceof Literal literal) {
      return literal(literal, place);
    } else if (simple instanceof JsonText.Text text) {
      return TextNode.content(text.text(), text.whole(), place.escaping(), capture);
    } else if (simple instanceof Note note) {
      return TextNode.note(note.text(), place.escaping(), capture);
    }
    boolean tooDeep = place.depth() >= Place.MAX_DEPTH;
    if (tooDeep || place.isInside(value)) {
      capture.lose();
      return TextNode.note(tooDeep ? TextNode.ELLIPSIS : "<cycle>", place.escaping(), capture);
    }
    return container(simple, place.inside(value));
  }

  private Node container(Object simple, Place inside) {
    if (simple instanceof Fields fields) {
      List<Node> members =
          JdkValues.view(
              fields.size(),
              i ->
                  new MemberNode(
                      capture.label(fields.name(i)), node(fields.value(i), inside), inside));
      return ContainerNode.object(capture, Sources.of(members, member -> member));
    } else if (simple instanceof Map<?, ?> map) {
      return map(map, inside);
    } else if (simple instanceof JsonText.Members members) {
      return map(members.byName(), inside);
    } else if (simple instanceof Message || simple instanceof Part) {
      return messages().asValue(simple, inside);
    }
    Collection<?> elements =
        simple instanceof JsonText.Items items ? items.list() : (Collection<?>) simple;
    return ContainerNode.array(capture, Sources.of(elements, element -> node(element, inside)));
  }

  private <K, V> Node map(Map<K, V> map, Place inside) {
    Map<String, Integer> uses = new HashMap<>();
    Iterable<Map.Entry<K, V>> entries = () -> map.entrySet().iterator();
    return ContainerNode.object(
        capture,
        Sources.of(
            entries,
            entry ->
                new MemberNode(
                    unique(name(entry.getKey()), uses), node(entry.getValue(), inside), inside)));
  }

  private String name(@Nullable Object key) {
    Object simple = key instanceof String ? key : simplifier.simplify(key);
    if (simple instanceof CharSequence text) {
      return capture.maskedLabel(text);
    } else if (simple instanceof Literal literal) {
      return capture.maskedLabel(literal.json());
    }
    return (simple instanceof Note note ? note : Note.typeOf(Objects.requireNonNull(key))).text();
  }

  /** Keys that were masked, cut or shown by type may collide, and readers drop duplicates. */
  private static String unique(String name, Map<String, Integer> uses) {
    int count = uses.merge(name, 1, Integer::sum);
    return count == 1 ? name : unique(name + "#" + count, uses);
  }

  private Node literal(Literal literal, Place place) {
    String json = literal.json();
    if (json.length() > MAX_NUMBER) {
      return TextNode.content(json, true, place.escaping(), capture);
    }
    // A card or account number is as secret in a long as in a string.
    String masked = literal.isNumber() ? capture.mask(json) : json;
    return masked.equals(json)
        ? AtomNode.literal(json)
        : TextNode.note(masked, place.escaping(), capture);
  }
}
