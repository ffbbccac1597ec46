package dev.spanmint.internal.content;

/** JSON as the content of a string. The inner nodes count their size as {@link Escaping#NESTED}. */
final class QuotedNode extends Node {
  private final Node json;

  QuotedNode(Node json) {
    this.json = json;
    size = Escaping.JSON.quotes() + json.size;
    complete = json.complete;
  }

  @Override
  void growTo(int maxSize) {
    size += json.grow(maxSize - size);
    complete = json.complete;
  }

  @Override
  void write(StringBuilder out) {
    StringBuilder inner = new StringBuilder(json.size);
    json.write(inner);
    Escaping.JSON.write(inner.toString(), out);
  }
}
