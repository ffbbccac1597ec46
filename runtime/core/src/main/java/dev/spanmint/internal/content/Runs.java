package dev.spanmint.internal.content;

import java.util.BitSet;
import java.util.function.LongPredicate;

/**
 * The runs of four characters in some texts, case ignored. It is a Bloom filter, so its size is
 * fixed and it holds no text. As it fills it errs one way only: it sees runs that are not there.
 */
final class Runs {
  /** As many characters as fit in a long. */
  private static final int LENGTH = Long.SIZE / Character.SIZE;

  private static final int INDEX_BITS = 17;
  private static final int HASHES = 4;

  private final BitSet bits = new BitSet(1 << INDEX_BITS);

  /** The lengths of the runs, since a text shorter than a run counts whole. */
  private final BitSet lengths = new BitSet();

  synchronized void add(CharSequence text) {
    String visible = fold(text, false);
    if (!visible.isEmpty()) {
      int length = Math.min(LENGTH, visible.length());
      lengths.set(length);
      anyRun(visible, length, this::put);
      anyRun(fold(text, true), LENGTH, this::put);
    }
  }

  synchronized boolean anyIn(CharSequence text) {
    String visible = fold(text, false);
    return lengths.stream().anyMatch(length -> anyRun(visible, length, this::has))
        || anyRun(fold(text, true), LENGTH, this::has);
  }

  /** Drops white space, or all but letters and digits, so that 12-34 is found in 1234. */
  static String fold(CharSequence text, boolean alphanumeric) {
    StringBuilder folded = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (keeps(c, alphanumeric)) {
        folded.append(foldCase(c));
      }
    }
    return folded.toString();
  }

  static boolean keeps(char c, boolean alphanumeric) {
    return alphanumeric ? Character.isLetterOrDigit(c) : !Character.isWhitespace(c);
  }

  static char foldCase(char c) {
    return Character.toLowerCase(Character.toUpperCase(c));
  }

  private static boolean anyRun(String text, int length, LongPredicate test) {
    long mask = -1L >>> (Long.SIZE - length * Character.SIZE);
    long run = 0;
    for (int i = 0; i < text.length(); i++) {
      run = run << Character.SIZE | text.charAt(i);
      if (i >= length - 1 && test.test(run & mask)) {
        return true;
      }
    }
    return false;
  }

  /** Returns false, so that {@link #anyRun} goes on to the end. */
  private boolean put(long run) {
    for (int hash = 0; hash < HASHES; hash++) {
      bits.set(index(run, hash));
    }
    return false;
  }

  private boolean has(long run) {
    for (int hash = 0; hash < HASHES; hash++) {
      if (!bits.get(index(run, hash))) {
        return false;
      }
    }
    return true;
  }

  /** SplitMix64. */
  private static int index(long run, int hash) {
    long mixed = run + (hash + 1) * 0x9e3779b97f4a7c15L;
    mixed = (mixed ^ (mixed >>> 30)) * 0xbf58476d1ce4e5b9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
    return (int) (mixed >>> (Long.SIZE - INDEX_BITS));
  }
}
