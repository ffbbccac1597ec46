package dev.spanmint.internal.content;

/** A JSON number or keyword. */
record Literal(String json) {
  static final Literal NULL = new Literal("null");
  static final Literal TRUE = new Literal("true");
  static final Literal FALSE = new Literal("false");

  boolean isNumber() {
    return !Character.isLetter(json.charAt(0));
  }
}
