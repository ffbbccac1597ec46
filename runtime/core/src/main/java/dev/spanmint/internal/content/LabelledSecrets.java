package dev.spanmint.internal.content;

import static dev.spanmint.internal.content.SearchedText.CLOSERS;
import static dev.spanmint.internal.content.SearchedText.WORD_END;
import static dev.spanmint.internal.content.SearchedText.pattern;

import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds, in linear time, the secrets that a text gives away by the word before them. */
final class LabelledSecrets {
  /** A colon often starts prose, so it counts only in JSON and after the plainest of names. */
  private static final String COLON =
      "\\\\*+[\"']:(?= ?\\\\*+[\"'])|(?<=password|authorization|api[ _-]?key):(?=[ \"\\[])";

  /** The end of a secret's name. People choose the first kind, so it may hold any character. */
  private static final Pattern ASSIGNMENT =
      pattern(
          "(?:(?<chosen>pass(?:word|wd|phrase)|pwd|secret|credentials?|authorization"
              + "|(?<![a-z])(?:pass|auth))|token|key|signature|(?<![a-z])sig)"
              + ("[ \\t]*+(?:=(?!=\\s)|\\\\u003D|%3D|value:|" + COLON + ")")
              + "\\s*+(?=(?<quote>\\\\*+[{\"'])?)");

  private static final String NEXT_SETTING = ";[\\w .-]{1,40}+=(?!=)";

  /** The kinds of value, by where one ends. A quote may be escaped, so it ends nothing. */
  private enum Value {
    QUOTED("\\n"),
    PHRASE("\\n|" + NEXT_SETTING),
    TOKEN(WORD_END.pattern() + "|" + NEXT_SETTING);

    final Pattern end;

    Value(String end) {
      this.end = pattern(end);
    }
  }

  /** A request's path. What precedes the API's version is a gateway's, and may be its key. */
  private static final Pattern REQUEST_PATH =
      pattern("\\b(?:path|ur[il]|endpoint|get|post|put|patch|delete)[:= \"']{1,4}+/");

  private static final Pattern UP_TO_VERSION = pattern("(?s).*(?=/v\\d\\w{0,12}+(?:/|$))");

  /** The start of a path, for as long as it is made of words and versions and so holds no key. */
  private static final Pattern WORDS =
      Pattern.compile("(?:(?:[a-z._-]{1,24}+|v\\d[a-z\\d]{0,8}+)(?:/|\\p{Punct}{0,3}+$)){0,16}+");

  private LabelledSecrets() {}

  /**
   * Returns the positions of their characters.
   *
   * @param whole false if this is the start of a longer text
   */
  static BitSet in(CharSequence text, boolean whole) {
    BitSet secret = new BitSet();
    markValues(text, secret);
    markRequestPaths(text, whole, secret);
    return secret;
  }

  private static void markValues(CharSequence text, BitSet secret) {
    // A name inside a value counts too, and may reach further. Each end is looked for once.
    Map<Value, Integer> ends = new EnumMap<>(Value.class);
    for (Matcher name = ASSIGNMENT.matcher(text); name.find(); ) {
      Value unquoted = name.start("chosen") >= 0 ? Value.PHRASE : Value.TOKEN;
      Value value = name.start("quote") >= 0 ? Value.QUOTED : unquoted;
      if (ends.getOrDefault(value, 0) <= name.end()) {
        int end = next(value.end, text, name.end());
        ends.put(value, end);
        while (value == Value.TOKEN
            && end > name.end()
            && CLOSERS.indexOf(text.charAt(end - 1)) >= 0) {
          end--;
        }
        secret.set(name.end(), end);
      }
    }
  }

  private static void markRequestPaths(CharSequence text, boolean whole, BitSet secret) {
    Matcher label = REQUEST_PATH.matcher(text);
    for (int end = 0; label.find(end); ) {
      end = next(WORD_END, text, label.end());
      Matcher base = UP_TO_VERSION.matcher(text).region(label.end(), end);
      if (!whole && end == text.length()) {
        secret.set(label.end(), end);
      } else {
        int api = base.lookingAt() ? base.end() + 1 : label.end();
        secret.set(label.end(), Math.max(label.end(), api - 1));
        Matcher words = WORDS.matcher(text).region(api, end);
        secret.set(words.lookingAt() ? words.end() : api, end);
      }
    }
  }

  private static int next(Pattern pattern, CharSequence text, int start) {
    Matcher matcher = pattern.matcher(text);
    return matcher.find(start) ? matcher.start() : text.length();
  }
}
