package dev.spanmint.internal.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one event, with gaps where its text was. Nearly every event of a long stream differs
 * from the one before only there, and comparing bytes is many times quicker than parsing them.
 */
final class EventTemplate {
  private static final int MAX_BYTES = 2_048;

  /** The members that hold output or padding, on which no figure depends. */
  private static final Set<String> TEXT =
      Set.of(
          "arguments",
          "content",
          "delta",
          "obfuscation",
          "partial_json",
          "reasoning",
          "reasoning_content",
          "text",
          "thinking");

  private static final String COUNTER = "sequence_number";

  /** What lies between the gaps. A gap after a quote is text, and any other is digits. */
  private final List<byte[]> fixed = new ArrayList<>();

  private EventTemplate() {}

  /** Returns null for an event that is too long to be one of many. */
  static @Nullable EventTemplate of(byte[] bytes, int start, int end) {
    if (end - start > MAX_BYTES) {
      return null;
    }
    EventTemplate template = new EventTemplate();
    int copied = start;
    String name = "";
    for (int i = start; i < end; i++) {
      boolean quote = bytes[i] == '"';
      int from = quote ? i + 1 : i;
      int to = quote ? endOfText(bytes, from, end) : endOfDigits(bytes, from, end);
      if (to < 0) {
        return null;
      }
      if (to > from && (quote ? TEXT.contains(name) : name.equals(COUNTER))) {
        template.fixed.add(Arrays.copyOfRange(bytes, copied, from));
        copied = to;
      }
      if (quote && to + 1 < end && bytes[to + 1] == ':') {
        name = new String(bytes, from, to - from, ISO_8859_1);
        i = to + 1;
      } else if (bytes[i] != ' ') {
        name = "";
        i = quote ? to : Math.max(i, to - 1);
      }
    }
    template.fixed.add(Arrays.copyOfRange(bytes, copied, end));
    return template;
  }

  /** Returns the end of an event that begins here and fits, or -1. No gap may be empty. */
  int match(byte[] bytes, int start, int end) {
    int at = start;
    for (int i = 0; ; i++) {
      byte[] part = fixed.get(i);
      int after = at + part.length;
      if (after > end || !Arrays.equals(bytes, at, after, part, 0, part.length)) {
        return -1;
      }
      if (i == fixed.size() - 1) {
        return after;
      }
      at = bytes[after - 1] == '"' ? endOfText(bytes, after, end) : endOfDigits(bytes, after, end);
      if (at <= after) {
        return -1;
      }
    }
  }

  /** Returns the place of a string's closing quote, or -1 if its line has none. */
  private static int endOfText(byte[] bytes, int from, int end) {
    boolean escaped = false;
    for (int i = from; i < end && (bytes[i] & 0xFF) >= ' '; i++) {
      if (bytes[i] == '"' && !escaped) {
        return i;
      }
      escaped = !escaped && bytes[i] == '\\';
    }
    return -1;
  }

  private static int endOfDigits(byte[] bytes, int from, int end) {
    int i = from;
    while (i < end && bytes[i] >= '0' && bytes[i] <= '9') {
      i++;
    }
    return i;
  }
}
