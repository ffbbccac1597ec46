package dev.spanmint.internal.wire;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Finds the end of a string in JSON bytes, looking at eight of them at a time. */
final class JsonStrings {
  private static final VarHandle EIGHT_BYTES =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long QUOTES = 0x2222222222222222L;
  private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

  private JsonStrings() {}

  /** Returns the place of the first quote that is not escaped, or the limit. */
  static int closingQuote(byte[] bytes, int start, int limit) {
    int at = start;
    for (; at <= limit - Long.BYTES; at += Long.BYTES) {
      for (long quotes = quotesAt(bytes, at); quotes != 0; quotes &= quotes - 1) {
        int quote = at + Long.numberOfTrailingZeros(quotes) / Byte.SIZE;
        if (!isEscaped(bytes, start, quote)) {
          return quote;
        }
      }
    }
    while (at < limit && (bytes[at] != '"' || isEscaped(bytes, start, at))) {
      at++;
    }
    return at;
  }

  /** Tells whether an odd number of backslashes comes just before a place. */
  static boolean isEscaped(byte[] bytes, int start, int place) {
    boolean escaped = false;
    for (int at = place - 1; at >= start && bytes[at] == '\\'; at--) {
      escaped = !escaped;
    }
    return escaped;
  }

  /** Returns eight bytes with one bit set in each that was a quote, and none in the others. */
  private static long quotesAt(byte[] bytes, int at) {
    // A quote becomes zero, and adding the low bits then carries into the top bit of all else.
    long word = (long) EIGHT_BYTES.get(bytes, at) ^ QUOTES;
    return ~(((word & LOW_BITS) + LOW_BITS) | word | LOW_BITS);
  }
}
