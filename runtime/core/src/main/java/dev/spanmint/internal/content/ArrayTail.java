package dev.spanmint.internal.content;

import org.jspecify.annotations.Nullable;

/**
 * Reads the elements of a JSON array from its end. Older elements are never looked at, but each
 * that is returned is scanned, without copying, to find where it starts.
 */
final class ArrayTail {
  /** How far back to scan: enough to see past a large image, which is recorded by its size. */
  static final int MIN_REACH = 1 << 24;

  private final String json;
  private final Capture capture;
  private final int floor;

  /** The bracket or comma that ends the next element; negative when none is left. */
  private int end;

  private boolean gaveUp;

  ArrayTail(String json, Capture capture) {
    this.json = json;
    this.capture = capture;
    floor = Math.max(0, json.length() - Math.max(MIN_REACH, 2 * capture.parseWindow()));
    int last = json.length() - 1;
    while (last > floor && Character.isWhitespace(json.charAt(last))) {
      last--;
    }
    end = json.startsWith("]", last) ? last : -1;
  }

  /** The element before those already read, or null if there is none or it is malformed. */
  @Nullable Object previous() {
    if (end < 0) {
      return null;
    }
    int separator = separatorBefore(end);
    Object element = separator < 0 ? null : JsonText.parse(json, separator + 1, end, capture);
    gaveUp = separator < 0 && floor > 0;
    if (element == null) {
      capture.lose();
    }
    end = element != null && json.charAt(separator) == ',' ? separator : -1;
    return element;
  }

  /** Tells whether the last element asked for starts further back than is scanned. */
  boolean gaveUp() {
    return gaveUp;
  }

  private int separatorBefore(int position) {
    int depth = 0;
    for (int i = position - 1; i >= floor; i--) {
      char c = json.charAt(i);
      if (c == '"') {
        i = openingQuote(i);
      } else if (depth == 0 && (c == ',' || c == '[')) {
        return i;
      } else if (c == '}' || c == ']') {
        depth++;
      } else if (c == '{' || c == '[') {
        depth--;
      }
    }
    return -1;
  }

  /** Inside a string every quote follows a backslash, and the one that opens it cannot. */
  private int openingQuote(int closing) {
    int quote = closing - 1;
    while (quote > floor && (json.charAt(quote) != '"' || json.charAt(quote - 1) == '\\')) {
      quote--;
    }
    return quote;
  }
}
