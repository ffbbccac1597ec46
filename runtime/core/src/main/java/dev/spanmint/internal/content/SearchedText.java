package dev.spanmint.internal.content;

import static java.util.regex.Pattern.CASE_INSENSITIVE;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A text that is searched by position, without copying it. */
final class SearchedText {
  /** White space, or the end of a string in JSON that has none. */
  static final Pattern WORD_END = pattern("\\s|\"[]}]{0,8}+,[\\[{]{0,8}+\\\\?\"");

  /** The punctuation that may follow a value in a sentence. */
  static final String CLOSERS = "\"'`)]}>.,:;\\";

  record Range(int start, int end) {}

  private final CharSequence text;
  private final boolean whole;

  /** If not {@code whole}, it is the start of a longer text. */
  SearchedText(CharSequence text, boolean whole) {
    this.text = text;
    this.whole = whole;
  }

  static Pattern pattern(String regex) {
    return Pattern.compile(regex, CASE_INSENSITIVE);
  }

  int length() {
    return text.length();
  }

  char charAt(int index) {
    return text.charAt(index);
  }

  String substring(int start, int end) {
    return text.subSequence(start, end).toString();
  }

  boolean is(int index, char c) {
    return index < text.length() && text.charAt(index) == c;
  }

  boolean contains(Range range, char c) {
    return indexOf(c, range.start, range.end) >= 0;
  }

  int indexOf(char c, int start, int end) {
    for (int i = start; i < end; i++) {
      if (text.charAt(i) == c) {
        return i;
      }
    }
    return -1;
  }

  /** Finds the last "@". Where the text was cut short one may have come next, and so counts. */
  int lastAt(int start, int end) {
    if (!whole && end == text.length()) {
      return end;
    }
    int at = end - 1;
    while (at >= start && text.charAt(at) != '@') {
      at--;
    }
    return at < start ? -1 : at;
  }

  boolean has(Pattern pattern, int start, int end) {
    return matcher(pattern, start, end).find();
  }

  boolean matches(Pattern pattern, Range range) {
    return matcher(pattern, range.start, range.end).matches();
  }

  /** Returns where the first match starts, or {@code end} if there is none. */
  int startOf(Pattern pattern, int start, int end) {
    Matcher matcher = matcher(pattern, start, end);
    return matcher.find() ? matcher.start() : end;
  }

  /** Returns where a match at {@code start} ends, or {@code start} if there is none. */
  int endOfPrefix(Pattern pattern, int start, int end) {
    Matcher matcher = matcher(pattern, start, end);
    return matcher.lookingAt() ? matcher.end() : start;
  }

  Matcher matcher(Pattern pattern, int start, int end) {
    return pattern.matcher(text).region(start, end);
  }
}
