package dev.spanmint.internal.content;

/** Our own words in place of a value that is not recorded. */
record Note(String text) {
  static Note typeOf(Object value) {
    return new Note("<" + value.getClass().getTypeName() + ">");
  }
}
