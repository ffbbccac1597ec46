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
  static final int MAX_BYTES = 2_048;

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

  /** Gemini's running totals, each of which replaces the one before. */
  private static final Set<String> TOTALS =
      Set.of("candidatesTokenCount", "thoughtsTokenCount", "tokenCount", "totalTokenCount");

  private static final String COUNTER = "sequence_number";

  private enum Gap {
    TEXT,
    DIGITS,
    /** Anthropic pads each event before its last brace. */
    SPACES
  }

  @SuppressWarnings("ArrayRecordComponent") // Pieces are never compared.
  private record Piece(byte[] fixed, Gap gap) {}

  private final List<Piece> pieces = new ArrayList<>();
  private byte[] rest = {};
  private boolean hasTotals;

  private EventTemplate() {}

  /** Returns null for an event that is too long to be one of many. */
  static @Nullable EventTemplate of(byte[] bytes, int start, int end) {
    if (end - start > MAX_BYTES) {
      return null;
    }
    EventTemplate template = new EventTemplate();
    int padding = startOfPadding(bytes, start, end);
    int copied = start;
    String name = "";
    for (int i = start; i < end; i++) {
      if (i == padding) {
        template.pieces.add(new Piece(Arrays.copyOfRange(bytes, copied, i), Gap.SPACES));
        copied = endOf(Gap.SPACES, bytes, i, end);
      }
      boolean quote = bytes[i] == '"';
      Gap gap = quote ? Gap.TEXT : Gap.DIGITS;
      int from = quote ? i + 1 : i;
      int to = endOf(gap, bytes, from, end);
      if (to < 0) {
        return null;
      }
      if (to > from
          && (quote ? TEXT.contains(name) : name.equals(COUNTER) || TOTALS.contains(name))) {
        template.pieces.add(new Piece(Arrays.copyOfRange(bytes, copied, from), gap));
        template.hasTotals |= TOTALS.contains(name);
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
    template.rest = Arrays.copyOfRange(bytes, copied, end);
    return template;
  }

  /** Tells whether figures lie in the gaps, so that the last event to fit must still be read. */
  boolean hasTotals() {
    return hasTotals;
  }

  /** Returns the end of an event that begins here and fits, or -1. Only padding may be empty. */
  int match(byte[] bytes, int start, int end) {
    int at = start;
    for (Piece piece : pieces) {
      int after = after(piece.fixed, bytes, at, end);
      at = after < 0 ? -1 : endOf(piece.gap, bytes, after, end);
      if (at < 0 || (at == after && piece.gap != Gap.SPACES)) {
        return -1;
      }
    }
    return after(rest, bytes, at, end);
  }

  private static int after(byte[] fixed, byte[] bytes, int at, int end) {
    int after = at + fixed.length;
    return after <= end && Arrays.equals(bytes, at, after, fixed, 0, fixed.length) ? after : -1;
  }

  private static int startOfPadding(byte[] bytes, int start, int end) {
    int at = end - 1;
    while (at >= start && bytes[at] != '}') {
      at--;
    }
    while (at > start && bytes[at - 1] == ' ') {
      at--;
    }
    return at;
  }

  private static int endOf(Gap gap, byte[] bytes, int from, int end) {
    return switch (gap) {
      case TEXT -> endOfText(bytes, from, end);
      case DIGITS -> endOfRun('0', '9', bytes, from, end);
      case SPACES -> endOfRun(' ', ' ', bytes, from, end);
    };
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

  private static int endOfRun(char least, char most, byte[] bytes, int from, int end) {
    int i = from;
    while (i < end && bytes[i] >= least && bytes[i] <= most) {
      i++;
    }
    return i;
  }
}
