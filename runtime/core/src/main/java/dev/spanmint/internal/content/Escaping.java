package dev.spanmint.internal.content;

/** How text is written, and so how many characters of the limit it takes. */
enum Escaping {
  /** Plain text. */
  NONE(0),
  /** A JSON string. */
  JSON(1),
  /** A JSON string within JSON that is itself the content of a string. */
  NESTED(2);

  private static final String SHORT_ESCAPES = "\"\\\n\r\t";
  private static final String SHORT_NAMES = "\"\\nrt";

  private final int depth;

  Escaping(int depth) {
    this.depth = depth;
  }

  /** The size of the two quotes around a string. */
  int quotes() {
    return 2 * depth;
  }

  int size(char c) {
    if (!needsEscape(c) || depth == 0) {
      return 1;
    }
    if (c == '"' || c == '\\') {
      return 2 * depth;
    }
    return depth + (SHORT_ESCAPES.indexOf(c) >= 0 ? 1 : 5);
  }

  /** The size of a whole string, with its quotes. */
  int size(String text) {
    int size = quotes();
    for (int i = 0; i < text.length(); i++) {
      size += size(text.charAt(i));
    }
    return size;
  }

  /** Writes the start of {@code text}, escaped once: a {@link QuotedNode} adds the second level. */
  void write(String text, int end, String suffix, StringBuilder out) {
    String quote = depth == 0 ? "" : "\"";
    out.append(quote);
    int written = 0;
    for (int i = 0; i < end; i++) {
      char c = text.charAt(i);
      if (needsEscape(c) && depth > 0) {
        int index = SHORT_ESCAPES.indexOf(c);
        out.append(text, written, i).append('\\');
        if (index >= 0) {
          out.append(SHORT_NAMES.charAt(index));
        } else {
          out.append("u00").append(c >> 4).append(Character.forDigit(c & 15, 16));
        }
        written = i + 1;
      } else if (Character.isSurrogate(c)) {
        if (i + 1 < end && Character.isSurrogatePair(c, text.charAt(i + 1))) {
          i++;
        } else {
          out.append(text, written, i).append('\uFFFD');
          written = i + 1;
        }
      }
    }
    out.append(text, written, end).append(suffix).append(quote);
  }

  void write(String text, StringBuilder out) {
    write(text, text.length(), "", out);
  }

  private static boolean needsEscape(char c) {
    return c < ' ' || c == '"' || c == '\\';
  }
}
