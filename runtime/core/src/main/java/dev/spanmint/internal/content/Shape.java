package dev.spanmint.internal.content;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds an object whose members a schema prescribes. */
final class Shape {
  private final List<Node> members = new ArrayList<>(4);
  private final Capture capture;
  private final Place place;

  Shape(Capture capture, Place place) {
    this.capture = capture;
    this.place = place;
  }

  Shape with(String name, Node value) {
    members.add(new MemberNode(name, value, place));
    return this;
  }

  /** Adds a role, a type, a name or an id. These are not content, and are not masked. */
  Shape label(String name, @Nullable String value) {
    return with(name, AtomNode.string(capture.label(value), place));
  }

  Shape optionalLabel(String name, @Nullable String value) {
    return value == null ? this : label(name, value);
  }

  Shape text(String name, @Nullable CharSequence value) {
    return with(
        name, TextNode.content(value == null ? "" : value, true, place.escaping(), capture));
  }

  Node build() {
    return ContainerNode.required(capture, members);
  }

  /** An object that may lose members, for where no schema applies. */
  Node buildLoosely() {
    return ContainerNode.object(capture, Sources.of(members, member -> member));
  }
}
