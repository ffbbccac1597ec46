package dev.spanmint.internal.content;

/** A number, a keyword or a name: written whole or not at all. */
final class AtomNode extends Node {
  private final String text;
  private final Escaping escaping;

  private AtomNode(String text, Escaping escaping) {
    this.text = text;
    this.escaping = escaping;
    size = escaping.size(text);
    complete = true;
  }

  static Node literal(String json) {
    return new AtomNode(json, Escaping.NONE);
  }

  static Node string(String text, Place place) {
    return new AtomNode(text, place.escaping());
  }

  @Override
  void growTo(int maxSize) {}

  @Override
  void write(StringBuilder out) {
    escaping.write(text, out);
  }
}
