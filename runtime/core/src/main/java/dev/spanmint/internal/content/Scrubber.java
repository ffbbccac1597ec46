package dev.spanmint.internal.content;

import static dev.spanmint.internal.content.Addresses.CUT;
import static dev.spanmint.internal.content.Addresses.DOMAIN;
import static dev.spanmint.internal.content.Addresses.HOSTS;
import static dev.spanmint.internal.content.Addresses.HOST_END;
import static dev.spanmint.internal.content.Addresses.LITERAL_HOST;
import static dev.spanmint.internal.content.Addresses.OPTION;
import static dev.spanmint.internal.content.Addresses.PASSWORD;
import static dev.spanmint.internal.content.Addresses.SCHEME;
import static dev.spanmint.internal.content.Addresses.SLASH;
import static dev.spanmint.internal.content.Addresses.USER;
import static dev.spanmint.internal.content.SearchedText.CLOSERS;
import static dev.spanmint.internal.content.SearchedText.WORD_END;
import static dev.spanmint.internal.content.SearchedText.pattern;

import dev.spanmint.internal.content.Addresses.Form;
import dev.spanmint.internal.content.Addresses.Start;
import dev.spanmint.internal.content.SearchedText.Range;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the addresses in a text and takes their credentials out, in linear time. */
public final class Scrubber {
  /** A query, or a secret after a semicolon, marks an address that has no scheme. */
  private static final Pattern QUERY =
      pattern("\\?[\\w.%\\[\\]-]++=|;\\w{0,24}?(?:password|pwd|key|secret|token|signature)=");

  /** In a text, a user's part may also start with "//", or with Oracle's "user/". */
  private static final Pattern USER_IN_TEXT =
      pattern(
          ("(?<![\\w.%+/\\\\-])(?:(?<slashes>" + SLASH + SLASH + ")|\\w++" + SLASH + ")|")
              + USER.pattern());

  /** A port, a path or a bare host tells a user from an email address or an object's hash. */
  private static final Pattern LONE_USER =
      pattern(
          ("(?<![\\w.%+/-])[\\w.%+-]++@(?:[\\w.-]++(?::\\d|" + SLASH + ")")
              + "|(?!\\p{XDigit}{4,8}+\\b)[\\w-]++(?!\\.\\w))");

  /** With no scheme: a host and its path, or a path that has more than a file's name would. */
  private static final Pattern BARE =
      pattern(
          "(?<![\\w.%+/\\\\@:~-])(?:"
              + "(?:[\\w-]++\\.[\\w.-]++(?<=[a-z]{2}|\\.\\d{1,3}\\.\\d{1,3})|localhost|[a-z][\\w-]*+(?=:\\d))"
              + ("(?::\\d{1,5}+)?(?:" + SLASH + "|\\?)[^\\s\"]")
              + "|/[\\w./%~+-]*+(?:[?#]\\w|:\\d*+[a-z_]))");

  /** A word of a sentence, a status code or an exception's class, unlike a key or a path. */
  private static final Pattern PROSE =
      Pattern.compile(
          "\\p{Punct}{0,3}+(?:\\p{Lu}?[\\p{Ll}\\p{Lo}']{1,15}+|\\d{1,3}+(?:m?s)?|HTTP"
              + "|[a-zA-Z.]{1,80}(?:Exception|Error))?\\p{Punct}{0,3}+");

  private static final String PAIRS = "\"\"''``()[]{}<>";
  private static final String OPENERS = "\"'`([{<=";

  private final SearchedText text;
  private final BitSet hidden;
  private final StringBuilder out = new StringBuilder();

  private Scrubber(CharSequence text, boolean whole) {
    this.text = new SearchedText(text, whole);
    hidden = LabelledSecrets.in(text, whole);
  }

  /**
   * Returns a text, such as an exception's message, with each address cut down to its scheme, host
   * and port, and without its {@link LabelledSecrets}.
   *
   * @param whole false if this is the start of a longer text, and so may end inside a password
   */
  public static String text(CharSequence text, boolean whole) {
    return new Scrubber(text, whole).scrub();
  }

  private String scrub() {
    int copied = 0;
    int word = 0;
    boolean mayRunOn = false;
    while (word < text.length()) {
      int end = wordEnd(word);
      Start start = addressIn(word, end);
      if (start != null) {
        end = addressEnd(start, text.has(SCHEME, word, start.index()), end);
        copy(copied, start.index());
        copied = withoutClosers(start.index(), end);
        mayRunOn |= appendAddress(start, copied) && !isEnclosed(word, start, copied, end);
      } else if (mayRunOn && !text.matches(PROSE, new Range(word, end))) {
        hidden.set(word, end);
      }
      mayRunOn &= !endsLine(end) && !text.is(end, '"');
      word = end + 1;
    }
    copy(copied, text.length());
    return out.toString();
  }

  /** Returns where the private part of a word's first address starts, or null if it has none. */
  private @Nullable Start addressIn(int word, int end) {
    Matcher scheme = text.matcher(SCHEME, word, end);
    boolean hasScheme = scheme.find();
    int before = hasScheme ? scheme.start() : end;
    int bare = text.startOf(BARE, word, before);
    int query = text.startOf(QUERY, word, before);
    Matcher user =
        text.matcher(
            USER_IN_TEXT, word, Math.max(word, Math.min(query, text.lastAt(word, before))));
    int loneUser = text.startOf(LONE_USER, word, query);
    if (user.find() && user.start() <= Math.min(loneUser, bare)) {
      return user.start("slashes") >= 0
          ? new Start(user.end(), Form.HIERARCHICAL)
          : new Start(user.start(), Form.OPAQUE);
    } else if (loneUser < Math.min(query, bare)) {
      return new Start(loneUser, Form.OPAQUE);
    } else if (bare < query) {
      return new Start(bare, Form.HIERARCHICAL);
    } else if (query == before) {
      return hasScheme ? Start.after(scheme) : null;
    }
    int start = query;
    while (start > word && OPENERS.indexOf(text.charAt(start - 1)) < 0) {
      start--;
    }
    return new Start(start, Form.HIERARCHICAL);
  }

  /**
   * Passwords and queries may hold spaces, so an address takes in each later word on its line that
   * may be part of it. The search stops at the next address, which keeps the work linear.
   */
  private int addressEnd(Start start, boolean hasScheme, int firstWordEnd) {
    int trimmed = withoutClosers(start.index(), firstWordEnd);
    Range first = new Range(start.index(), text.startOf(HOST_END, start.index(), trimmed));
    boolean mayHaveUser = mayHaveUser(start, first, trimmed);
    boolean inUser =
        start.form() == Form.HIERARCHICAL
            && text.contains(first, ':')
            && !text.matches(HOSTS, first);
    boolean inPassword = false;
    boolean quoted = false;
    int end = firstWordEnd;
    for (int word = start.index(), wordEnd = firstWordEnd; ; wordEnd = wordEnd(word)) {
      int scheme = text.startOf(SCHEME, word, wordEnd);
      if (word == start.index()
          || inUser
          || inPassword
          || (mayHaveUser && text.lastAt(word, scheme) >= 0)
          || text.has(OPTION, word, scheme)
          || text.has(PASSWORD, word, scheme)) {
        end = wordEnd;
        mayHaveUser |= scheme < wordEnd;
        inUser &= text.lastAt(word, wordEnd) < 0;
        int value = word;
        for (Matcher password = text.matcher(PASSWORD, word, wordEnd); password.find(); ) {
          inPassword = true;
          quoted |= password.start("quote") >= 0;
          value = password.end();
        }
        inPassword &= quoted || !text.has(OPTION, value, wordEnd);
      } else if (scheme < wordEnd || (!hasScheme && addressIn(word, wordEnd) != null)) {
        return end;
      }
      if (inUser ? wordEnd == text.length() : endsLine(wordEnd)) {
        return end;
      }
      word = wordEnd + 1;
    }
  }

  /** Whether an address's first word could be a user and the start of a password. */
  private boolean mayHaveUser(Start start, Range first, int end) {
    if (start.form() != Form.HIERARCHICAL) {
      return true;
    } else if (Addresses.isFile(text, start) || text.matches(LITERAL_HOST, first)) {
      return false;
    } else if (!text.matches(HOSTS, first)) {
      return true;
    }
    boolean dotted = text.matches(DOMAIN, first);
    boolean colon = text.contains(first, ':') || text.is(first.end(), ':');
    return first.end() == end ? colon || !dotted : colon && !dotted;
  }

  /** Returns whether its end was cut off. */
  private boolean appendAddress(Start start, int end) {
    Range host = Addresses.host(text, start, end);
    if (host == null) {
      out.append(start.index() < end ? CUT : "");
      return start.index() < end;
    }
    out.append(Addresses.beforeHost(text, start, host));
    copy(host.start(), host.end());
    boolean cut = end - host.end() > (text.is(host.end(), '/') ? 1 : 0);
    out.append(cut ? "/" + CUT : host.end() < end ? "/" : "");
    return cut;
  }

  /** A path or a query may hold spaces, so only quotes or brackets show where an address ends. */
  private boolean isEnclosed(int word, Start start, int closers, int end) {
    for (int pair = 0; pair < PAIRS.length(); pair += 2) {
      if (text.indexOf(PAIRS.charAt(pair), word, start.index()) >= 0
          && text.indexOf(PAIRS.charAt(pair + 1), closers, end) >= 0) {
        return true;
      }
    }
    return false;
  }

  private void copy(int start, int end) {
    for (int i = start; i < end; i++) {
      if (!hidden.get(i)) {
        out.append(text.charAt(i));
      } else if (out.indexOf(CUT, out.length() - CUT.length()) < 0) {
        out.append(CUT);
      }
    }
  }

  /** Leaves out the punctuation that follows an address in a sentence. */
  private int withoutClosers(int start, int end) {
    int host = Math.min(end, Math.max(start, text.lastAt(start, end) + 1));
    int hostEnd = text.endOfPrefix(HOSTS, host, end);
    int trimmed = end;
    while (trimmed > hostEnd && CLOSERS.indexOf(text.charAt(trimmed - 1)) >= 0) {
      trimmed--;
    }
    return trimmed;
  }

  private int wordEnd(int word) {
    return text.startOf(WORD_END, word, text.length());
  }

  /** A password that was read from a file may end in a line break, which then precedes its "@". */
  private boolean endsLine(int index) {
    return index == text.length() || (text.is(index, '\n') && !text.is(index + 1, '@'));
  }
}
