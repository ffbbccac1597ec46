package dev.spanmint.internal.content;

/** A name and its value in a JSON object. */
final class MemberNode extends Node {
  private final String name;
  private final Node value;

  MemberNode(String name, Node value, Place place) {
    this.name = name;
    this.value = value;
    size = place.escaping().size(name) + 1 + value.size;
    complete = value.complete;
  }

  @Override
  void growTo(int maxSize) {
    size += value.grow(maxSize - size);
    complete = value.complete;
  }

  @Override
  void write(StringBuilder out) {
    Escaping.JSON.write(name, out);
    value.write(out.append(':'));
  }
}
