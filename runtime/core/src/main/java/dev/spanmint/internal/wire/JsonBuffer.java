package dev.spanmint.internal.wire;

import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Set;

/**
 * Gathers one JSON document as it arrives, in bounded memory. A reply's figures come last, so it
 * makes room for them by leaving out bulk: the ends of long strings and vectors, and the whole of
 * any outermost member that is unused or too large, which reads as null.
 */
public final class JsonBuffer extends OutputStream {
  /** More than any name of a model takes. */
  private static final int SHORT_STRING_BYTES = 4_096;

  private static final int CONTENT_BYTES = 4 << 20;
  private static final int MAX_MEMBER_BYTES = 6 << 20;
  private static final int MAX_MEMBER_VALUES = 100_000;
  private static final int MAX_BYTES = 8 << 20;
  private static final int MAX_VALUES = 2 * MAX_MEMBER_VALUES;
  private static final int VALUES_WITH_VECTORS = 20_000;
  private static final byte[] NULL = "null".getBytes(StandardCharsets.US_ASCII);

  private final Set<String> unused;

  /** Strings are kept whole while the document is shorter than this. */
  private final int wholeStringsUpTo;

  private byte[] bytes = new byte[256];
  private int size;
  private int values;
  private long depth;
  private int memberStart;
  private int valuesBeforeMember;
  private int stringStart;
  private boolean inString;
  private boolean afterBackslash;
  private int hexDigitsLeft;
  private boolean cuttingString;
  private boolean afterElement;
  private boolean cuttingVector;
  private boolean droppingMember;
  private boolean lostMember;
  private boolean overflowed;

  /**
   * Starts empty.
   *
   * @param unused the outermost members to leave out
   * @param forContent whether long strings are of use
   */
  public JsonBuffer(Set<String> unused, boolean forContent) {
    this.unused = unused;
    wholeStringsUpTo = forContent ? CONTENT_BYTES : 0;
  }

  @Override
  public void write(byte[] source, int offset, int length) {
    int end = offset + length;
    for (int at = offset; at < end; at++) {
      if (droppingMember && (inString || depth > 1) && !afterBackslash) {
        at = skim(source, at, end - 1);
      }
      write(source[at]);
    }
  }

  @Override
  public void write(int value) {
    byte next = (byte) value;
    if (inString) {
      writeInString(next);
    } else if (!cutsVector(next)) {
      writeOutsideString(next);
    }
    if (!droppingMember
        && (size - memberStart > MAX_MEMBER_BYTES
            || values - valuesBeforeMember > MAX_MEMBER_VALUES)) {
      lostMember = true;
      dropMember();
    }
  }

  /** Returns the document, which is absent if it is malformed or unfinished. */
  public Tree parse() {
    return overflowed ? Tree.ABSENT : Trees.parse(Arrays.copyOf(bytes, size));
  }

  /** Tells whether something was left out that may bear on the bill. */
  public boolean hasLostAny() {
    return lostMember || overflowed;
  }

  /**
   * Passes quickly over the inside of a member that is left out, such as a long history. Returns
   * where it stopped: at the limit, or at the member's last byte.
   */
  private int skim(byte[] source, int from, int limit) {
    int at = from;
    for (; at < limit; at++) {
      if (inString) {
        int start = at;
        at = JsonStrings.closingQuote(source, start, limit);
        if (at == limit || depth == 1) {
          afterBackslash = JsonStrings.isEscaped(source, start, at);
          break;
        }
        inString = false;
      } else if (source[at] == '"') {
        inString = true;
      } else if (source[at] == '{' || source[at] == '[') {
        depth++;
      } else if (source[at] == '}' || source[at] == ']') {
        if (depth == 2) {
          break;
        }
        depth--;
      }
    }
    return at;
  }

  private void writeInString(byte next) {
    boolean inEscape = afterBackslash || hexDigitsLeft > 0;
    boolean startsCharacter = !inEscape && (next & 0xC0) != 0x80;
    cuttingString |=
        startsCharacter && size > wholeStringsUpTo && size - stringStart > SHORT_STRING_BYTES;
    inString = afterBackslash || next != '"';
    hexDigitsLeft = afterBackslash && next == 'u' ? 4 : Math.max(hexDigitsLeft - 1, 0);
    afterBackslash = !afterBackslash && next == '\\';
    if (!cuttingString || !inString) {
      keep(next);
    }
  }

  /** Embeddings may lie beside their counts. Once there are many, two numbers of each will do. */
  private boolean cutsVector(byte next) {
    if (next == '"' || next == '[' || next == ']' || next == '{' || next == '}') {
      if (cuttingVector && next != ']') {
        keepBeforeValue((byte) ',', false);
      }
      cuttingVector = false;
      afterElement = false;
    } else if (next == ',') {
      cuttingVector |= afterElement && values > VALUES_WITH_VECTORS;
      afterElement = true;
    }
    return cuttingVector;
  }

  private void writeOutsideString(byte next) {
    boolean outermost = depth == 1;
    switch (next) {
      case '"' -> {
        inString = true;
        cuttingString = false;
        stringStart = size + 1;
        keep(next);
      }
      case '{', '[' -> {
        depth++;
        keepBeforeValue(next, depth == 1);
      }
      case '}', ']' -> {
        depth--;
        droppingMember &= !outermost;
        keep(next);
      }
      case ',' -> keepBeforeValue(next, outermost);
      case ':' -> {
        boolean skipped = outermost && !droppingMember && unused.contains(lastString());
        keepBeforeValue(next, outermost);
        if (skipped) {
          dropMember();
        }
      }
      case ' ', '\t', '\r', '\n' -> {
        // One is enough to keep "1 2" from reading as 12.
        if (size > 0 && bytes[size - 1] != ' ' && bytes[size - 1] != '"') {
          keep((byte) ' ');
        }
      }
      default -> keep(next);
    }
  }

  private void keepBeforeValue(byte punctuation, boolean startsMember) {
    droppingMember &= !startsMember;
    keep(punctuation);
    values += droppingMember || overflowed ? 0 : 1;
    if (startsMember) {
      memberStart = size;
      valuesBeforeMember = values;
    }
  }

  private String lastString() {
    int length = size - stringStart - 1;
    return length > 0 && length < SHORT_STRING_BYTES
        ? new String(bytes, stringStart, length, StandardCharsets.UTF_8)
        : "";
  }

  private void dropMember() {
    size = memberStart;
    values = valuesBeforeMember;
    for (byte each : NULL) {
      keep(each);
    }
    droppingMember = true;
  }

  private void keep(byte next) {
    overflowed |= size == MAX_BYTES || values > MAX_VALUES;
    if (!droppingMember && !overflowed) {
      if (size == bytes.length) {
        bytes = Arrays.copyOf(bytes, 2 * size);
      }
      bytes[size++] = next;
    }
  }
}
