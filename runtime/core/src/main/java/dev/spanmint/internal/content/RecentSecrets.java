package dev.spanmint.internal.content;

import java.util.HashSet;
import java.util.Set;

/**
 * The redacted values that one {@code Spanmint} met last, in any tree of spans: a result outlives
 * its tree, and a pool may drop the context. All users share this, so the short runs of {@link
 * Secrets} would soon match every message. It keeps hashes of longer pieces, and forgets old ones.
 */
public final class RecentSecrets {
  private static final int PIECE = 12;

  /** A shorter value would be found in most messages by chance. */
  private static final int MIN_PIECE = 4;

  /** A shorter value must stand as a word, or "time" would withhold every "timed out". */
  private static final int DISTINCTIVE = 8;

  /** How much of a value's start is kept, so that a long one does not push out the others. */
  private static final int REACH = 8 * PIECE;

  private static final int GENERATION = 16_384;

  private volatile boolean watched;
  private Set<Long> young = new HashSet<>();
  private Set<Long> old = Set.of();

  /** Notes that some span records messages. Until then there is no use in reading a value. */
  public void watch() {
    if (!watched) {
      watched = true;
    }
  }

  public boolean isWatched() {
    return watched;
  }

  void add(String value) {
    String text = fold(value.strip());
    for (int start = 0; text.length() >= MIN_PIECE && start < text.length(); start += PIECE) {
      // The last piece overlaps the one before it, to be as long.
      int end = Math.min(start + PIECE, text.length());
      long hash = 0;
      for (int i = Math.max(0, end - PIECE); i < end; i++) {
        hash = extend(hash, text.charAt(i));
      }
      remember(hash);
    }
  }

  /** Whether the message holds a piece of a value, as it stands or unescaped. */
  public boolean areQuotedIn(String message) {
    return Escapes.readings(message).stream()
        .anyMatch(text -> anyPieceIn(text, true) || anyPieceIn(text, false));
  }

  /** A value's letters and digits, unless it is mostly punctuation. */
  private static String fold(String value) {
    String start = value.substring(0, Math.min(value.length(), REACH));
    String alphanumeric = Runs.fold(start, true);
    return alphanumeric.length() >= MIN_PIECE ? alphanumeric : Runs.fold(start, false);
  }

  private boolean anyPieceIn(String text, boolean alphanumeric) {
    for (int start = 0; start < text.length(); start++) {
      if (Runs.keeps(text.charAt(start), alphanumeric) && startsPiece(text, start, alphanumeric)) {
        return true;
      }
    }
    return false;
  }

  private synchronized boolean startsPiece(String text, int start, boolean alphanumeric) {
    long hash = 0;
    for (int i = start, length = 0; i < text.length() && length < PIECE; i++) {
      if (Runs.keeps(text.charAt(i), alphanumeric)) {
        hash = extend(hash, Runs.foldCase(text.charAt(i)));
        length++;
        if ((length >= DISTINCTIVE || !(splitsWord(text, start) || splitsWord(text, i + 1)))
            && (young.contains(hash) || old.contains(hash))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Within a number, or a word in ASCII: some other scripts put no space between words. */
  private static boolean splitsWord(String text, int index) {
    if (index == 0 || index == text.length()) {
      return false;
    }
    char before = text.charAt(index - 1);
    char after = text.charAt(index);
    return (Character.isDigit(before) && Character.isDigit(after))
        || (Character.isLetter(before) && Character.isLowerCase(after) && after <= 'z');
  }

  private synchronized void remember(long hash) {
    if (young.add(hash) && young.size() == GENERATION) {
      old = young;
      young = new HashSet<>();
    }
  }

  private static long extend(long hash, char next) {
    return Long.rotateLeft((hash + next + 1) * 0x9e3779b97f4a7c15L, 29);
  }
}
