package dev.spanmint.internal.content;

import static java.util.regex.Pattern.CASE_INSENSITIVE;

import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Takes credentials out of addresses, in linear time.
 *
 * <p>The addresses that errors quote are often malformed, so no URI parser is used: a password may
 * hold any character. {@link #host} decides what is safe to show, and where an address can be read
 * in two ways, nothing after its scheme is.
 */
public final class Scrubber {
  private static final String CUT = "...";

  /** The longest URI that is recorded, and how much of one is read. */
  private static final int MAX_URI = 2_048;

  private static final int URI_REACH = 8 * MAX_URI;

  private static final String ANY_COLON = "(?::|%(?:25)*+3A|\\\\u003A|&#x3A;|&#58;)";
  private static final String ANY_SLASH = "(?:\\\\*+/|%(?:25)*+2F|\\\\++u002F|&#x2F;|&#47;)";
  private static final String SLASH = "\\\\*+/";
  private static final String JDBC = "jdbc:[\\w-]{1,32}+:";

  /** The end of a scheme. Text may have been escaped for JSON, HTML or a query on its way here. */
  private static final Pattern SCHEME =
      pattern(
          ("(?:" + JDBC + "(?:[\\w.-]{1,32}+:){0,3}|:)" + SLASH + SLASH)
              + ("|(?<escaped>" + ANY_COLON + ANY_SLASH + ANY_SLASH + ")")
              + ("|(?<=http|https):(?:" + SLASH + "|\\\\++)")
              + ("|(?<opaque>" + JDBC + "(?:(?:thin|oci8?|mem|file):)?)"));

  private static final String SCHEME_NAME = "[a-z][a-z0-9+.-]*+";
  private static final Pattern URI_START =
      pattern("\\s*+(?:" + SCHEME_NAME + "(?::" + SCHEME_NAME + "(?=:))*+)?");

  private static final String NAME = "[\\p{L}\\w-]++(?:\\.[\\p{L}\\w-]++)*+(?:\\.(?=[:/]))?";
  private static final String IPV6 = "\\[[\\p{XDigit}.]*+:[\\p{XDigit}:.]++(?:%[\\w.]++)?]";
  private static final String SERVER = "(?:" + NAME + "|" + IPV6 + ")(?::\\d{1,5}+(?!\\w))?";
  private static final Pattern HOSTS = pattern(SERVER + "(?:," + SERVER + ")*+");

  /** A host that nobody would take for a user's name. */
  private static final Pattern LITERAL_HOST =
      pattern("(?:localhost|\\d{1,3}(?:\\.\\d{1,3}){3}|" + IPV6 + ")(?::\\d++)?");

  /** Nor this, which a token with a dot in it is not: it has one case, and ends in letters. */
  private static final Pattern DOMAIN =
      Pattern.compile("(?:[^A-Z]*\\.[a-z]++|[^a-z]*\\.[A-Z]++|[\\d.]{7,15}+)\\.?(?::\\d++)?");

  private static final Pattern HOST_END = pattern("[/?#;\\s]|&\\w++=|(?<!\\\\)\\\\++/");
  private static final Pattern ESCAPED_AT = pattern("%(?:25)*+40|\\\\u0040|&");
  private static final Pattern PATH_END = pattern("[?#;]");
  private static final Pattern OPTION = pattern("[?#;&][\\w.%\\[\\]-]++=");
  private static final Pattern ASSIGNMENT = pattern("[^?#;&,(]*+[?#;&,(][^=]*+=");
  private static final String PASSWORD_IS = "(?:pass(?:word|wd|phrase)|pwd|\\bpass)(?:=|\\\\u003D)";
  private static final Pattern PASSWORD = pattern(PASSWORD_IS + "(?<quote>\\\\*+[{\"'])?");

  private static final Pattern WEB = pattern("http");

  /** A web address may be its own key, as a webhook's is: 20 characters of all three kinds. */
  private static final Pattern KEY =
      Pattern.compile(
          "(?<![\\w-])(?=[\\w-]{20})(?=[a-z\\d_-]*+[A-Z])(?=[A-Z\\d_-]*+[a-z])[a-zA-Z_-]*+\\d");

  /** The marks of an address that has no scheme: "user:" before an "@", a query, or ";key=". */
  private static final Pattern USER = pattern("(?<![\\w.%+-])[\\w.%+-]++:(?!\\\\?[\"'])");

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

  /** White space, or the end of a string in JSON that has none. */
  static final Pattern WORD_END = pattern("\\s|\"[]}]{0,8}+,[\\[{]{0,8}+\\\\?\"");

  private static final String PAIRS = "\"\"''``()[]{}<>";
  private static final String OPENERS = "\"'`([{<=";
  static final String CLOSERS = "\"'`)]}>.,:;\\";

  /** How the part after the scheme is laid out. */
  private enum Form {
    /** As in {@code https://user:password@host/path}. */
    HIERARCHICAL,
    /** As in {@code jdbc:oracle:thin:user/password@host}. */
    OPAQUE,
    /** Its delimiters are escaped, and so look like the characters of a password. */
    ESCAPED
  }

  private record Start(int index, Form form) {}

  private record Range(int start, int end) {}

  private final CharSequence text;
  private final boolean whole;
  private final BitSet hidden;
  private final StringBuilder out = new StringBuilder();

  private Scrubber(CharSequence text, boolean whole, BitSet hidden) {
    this.hidden = hidden;
    this.text = text;
    this.whole = whole;
  }

  /**
   * Returns a text, such as an exception's message, with each address cut down to its scheme, host
   * and port, and without its {@link LabelledSecrets}.
   *
   * @param whole false if this is the start of a longer text, and so may end inside a password
   */
  public static String text(CharSequence text, boolean whole) {
    return new Scrubber(text, whole, LabelledSecrets.in(text, whole)).scrubText();
  }

  /** Returns a URI without its user information, parameters, query and fragment. */
  public static String uri(String uri) {
    return uri(uri, true);
  }

  private static String uri(String uri, boolean whole) {
    // A data URI is the resource itself.
    if (uri.stripLeading().regionMatches(true, 0, "data:", 0, 5)) {
      return "data:";
    }
    String start = uri.substring(0, Math.min(uri.length(), URI_REACH));
    return new Scrubber(start, whole && uri.length() <= URI_REACH, new BitSet()).scrubUri();
  }

  /** As {@link #uri(String)}, for content, where a data URL goes on to be described by its size. */
  static String captured(String uri, boolean whole) {
    if (Binary.dataUrl(uri) != null) {
      return uri;
    }
    String scrubbed = uri(uri, whole);
    return scrubbed.length() > MAX_URI ? "<URI, " + uri.length() + " characters>" : scrubbed;
  }

  private String scrubUri() {
    int end = text.length();
    Start start = uriStart();
    int path = start.index;
    out.append(text, 0, path);
    boolean relative = path == 0 || (start.form == Form.OPAQUE && is(path, '/'));
    if (!relative && !hasPlainName(start, end)) {
      Range host = host(start, end);
      if (host == null) {
        return out.append(CUT).toString();
      }
      appendHost(start, host);
      path = host.end;
    }
    int pathEnd = startOf(PATH_END, path, end);
    boolean holdsMore =
        has(SCHEME, path, pathEnd)
            || has(USER, path, Math.max(path, lastAt(path, pathEnd)))
            || assigns(path, pathEnd)
            || (has(WEB, 0, start.index) && has(KEY, path, pathEnd));
    return (holdsMore
            ? out.append(is(path, '/') ? "/" + CUT : CUT)
            : out.append(text, path, pathEnd))
        .toString();
  }

  private Start uriStart() {
    int end = text.length();
    int name = endOfPrefix(URI_START, 0, end);
    Matcher scheme = matcher(SCHEME, 0, end);
    if (scheme.find() && scheme.start() <= name) {
      return after(scheme);
    }
    int colon = indexOf(':', 0, Math.min(name + 1, end));
    return colon >= 0
        ? new Start(colon + 1, Form.OPAQUE)
        : new Start(is(name, '/') && is(name + 1, '/') ? name + 2 : 0, Form.HIERARCHICAL);
  }

  /** Whether a URI has no place for a user, as {@code urn:isbn:1} and {@code notes://to do}. */
  private boolean hasPlainName(Start start, int end) {
    if (start.form == Form.ESCAPED || lastAt(start.index, end) >= 0) {
      return false;
    }
    Range name = new Range(start.index, startOf(HOST_END, start.index, end));
    return !has(ESCAPED_AT, name.start, name.end)
        && (start.form == Form.OPAQUE
            || isFile(start)
            || !(contains(name, ':') || matches(HOSTS, name)));
  }

  private String scrubText() {
    int copied = 0;
    int word = 0;
    boolean mayRunOn = false;
    while (word < text.length()) {
      int end = wordEnd(word);
      Start start = addressIn(word, end);
      if (start != null) {
        end = addressEnd(start, has(SCHEME, word, start.index), end);
        copy(copied, start.index);
        copied = withoutClosers(start.index, end);
        mayRunOn |= appendAddress(start, copied) && !isEnclosed(word, start, copied, end);
      } else if (mayRunOn && !matches(PROSE, new Range(word, end))) {
        hidden.set(word, end);
      }
      mayRunOn &= !endsLine(end) && !is(end, '"');
      word = end + 1;
    }
    copy(copied, text.length());
    return out.toString();
  }

  /** A path or a query may hold spaces, so only quotes or brackets show where an address ends. */
  private boolean isEnclosed(int word, Start start, int closers, int end) {
    for (int pair = 0; pair < PAIRS.length(); pair += 2) {
      if (indexOf(PAIRS.charAt(pair), word, start.index) >= 0
          && indexOf(PAIRS.charAt(pair + 1), closers, end) >= 0) {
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

  /** Returns whether its end was cut off. */
  private boolean appendAddress(Start start, int end) {
    Range host = host(start, end);
    if (host == null) {
      out.append(start.index < end ? CUT : "");
      return start.index < end;
    }
    appendHost(start, host);
    boolean cut = end - host.end > (is(host.end, '/') ? 1 : 0);
    out.append(cut ? "/" + CUT : host.end < end ? "/" : "");
    return cut;
  }

  private void appendHost(Start start, Range host) {
    if (start.form == Form.OPAQUE && host.start > start.index) {
      out.append(is(start.index, '@') ? "@" : CUT + "@");
    }
    copy(host.start, host.end);
  }

  /** Returns where an address's hosts and ports are, or null if that is not clear. */
  private @Nullable Range host(Start start, int end) {
    if (start.form == Form.ESCAPED) {
      return null;
    }
    Range first = new Range(start.index, startOf(HOST_END, start.index, end));
    boolean firstIsHost = first.start == first.end || matches(HOSTS, first);
    int lastAt = lastAt(start.index, end);
    if (lastAt < 0) {
      return firstIsHost ? first : null;
    }
    int firstAt = indexOf('@', start.index, lastAt);
    firstAt = firstAt < 0 ? lastAt : firstAt;
    if (start.form == Form.HIERARCHICAL && firstAt >= first.end) {
      if (firstIsHost) {
        // Either "host:8080/a@b", or "user:8080/a" is followed by its host.
        boolean inOption = has(OPTION, first.end, firstAt);
        boolean dotted = matches(DOMAIN, first);
        boolean likely = contains(first, ':') ? dotted && inOption : dotted || inOption;
        boolean clear = likely || isFile(start) || matches(LITERAL_HOST, first);
        return clear && first.end < lastAt ? first : null;
      } else if (!contains(first, ':')) {
        return null;
      }
    } else if (firstAt > first.end && firstIsHost && contains(first, ':')) {
      return null;
    }
    // The last "@" ends the user's part, unless it may be in a path, a query or another address.
    if (has(HOST_END, firstAt, lastAt)
        || assigns(start.index, lastAt)
        || has(SCHEME, start.index, lastAt)
        || (start.form == Form.OPAQUE && has(PATH_END, start.index, lastAt))) {
      return null;
    }
    int host = Math.min(end, lastAt + (is(lastAt + 1, '/') && is(lastAt + 2, '/') ? 3 : 1));
    int hostEnd = endOfPrefix(HOSTS, host, end);
    return hostEnd > host ? new Range(host, hostEnd) : null;
  }

  /** Returns where the private part of a word's first address starts, or null if it has none. */
  private @Nullable Start addressIn(int word, int end) {
    Matcher scheme = matcher(SCHEME, word, end);
    boolean hasScheme = scheme.find();
    int before = hasScheme ? scheme.start() : end;
    int bare = startOf(BARE, word, before);
    int query = startOf(QUERY, word, before);
    Matcher user =
        matcher(USER_IN_TEXT, word, Math.max(word, Math.min(query, lastAt(word, before))));
    int loneUser = startOf(LONE_USER, word, query);
    if (user.find() && user.start() <= Math.min(loneUser, bare)) {
      return user.start("slashes") >= 0
          ? new Start(user.end(), Form.HIERARCHICAL)
          : new Start(user.start(), Form.OPAQUE);
    } else if (loneUser < Math.min(query, bare)) {
      return new Start(loneUser, Form.OPAQUE);
    } else if (bare < query) {
      return new Start(bare, Form.HIERARCHICAL);
    } else if (query == before) {
      return hasScheme ? after(scheme) : null;
    }
    int start = query;
    while (start > word && OPENERS.indexOf(text.charAt(start - 1)) < 0) {
      start--;
    }
    return new Start(start, Form.HIERARCHICAL);
  }

  private static Start after(Matcher scheme) {
    Form form = scheme.start("opaque") >= 0 ? Form.OPAQUE : Form.HIERARCHICAL;
    return new Start(scheme.end(), scheme.start("escaped") >= 0 ? Form.ESCAPED : form);
  }

  /**
   * Passwords and queries may hold spaces, so an address takes in each later word on its line that
   * may be part of it. The search stops at the next address, which keeps the work linear.
   */
  private int addressEnd(Start start, boolean hasScheme, int firstWordEnd) {
    int trimmed = withoutClosers(start.index, firstWordEnd);
    Range first = new Range(start.index, startOf(HOST_END, start.index, trimmed));
    boolean mayHaveUser = mayHaveUser(start, first, trimmed);
    boolean inUser =
        start.form == Form.HIERARCHICAL && contains(first, ':') && !matches(HOSTS, first);
    boolean inPassword = false;
    boolean quoted = false;
    int end = firstWordEnd;
    for (int word = start.index, wordEnd = firstWordEnd; ; wordEnd = wordEnd(word)) {
      int scheme = startOf(SCHEME, word, wordEnd);
      if (word == start.index
          || inUser
          || inPassword
          || (mayHaveUser && lastAt(word, scheme) >= 0)
          || has(OPTION, word, scheme)
          || has(PASSWORD, word, scheme)) {
        end = wordEnd;
        mayHaveUser |= scheme < wordEnd;
        inUser &= lastAt(word, wordEnd) < 0;
        int value = word;
        for (Matcher password = matcher(PASSWORD, word, wordEnd); password.find(); ) {
          inPassword = true;
          quoted |= password.start("quote") >= 0;
          value = password.end();
        }
        inPassword &= quoted || !has(OPTION, value, wordEnd);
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
    if (start.form != Form.HIERARCHICAL) {
      return true;
    } else if (isFile(start) || matches(LITERAL_HOST, first)) {
      return false;
    } else if (!matches(HOSTS, first)) {
      return true;
    }
    boolean dotted = matches(DOMAIN, first);
    boolean colon = contains(first, ':') || is(first.end, ':');
    return first.end == end ? colon || !dotted : colon && !dotted;
  }

  /** Leaves out the punctuation that follows an address in a sentence. */
  private int withoutClosers(int start, int end) {
    int host = Math.min(end, Math.max(start, lastAt(start, end) + 1));
    int hostEnd = endOfPrefix(HOSTS, host, end);
    int trimmed = end;
    while (trimmed > hostEnd && CLOSERS.indexOf(text.charAt(trimmed - 1)) >= 0) {
      trimmed--;
    }
    return trimmed;
  }

  private int wordEnd(int word) {
    return startOf(WORD_END, word, text.length());
  }

  /** A password that was read from a file may end in a line break, which then precedes its "@". */
  private boolean endsLine(int index) {
    return index == text.length() || (is(index, '\n') && !is(index + 1, '@'));
  }

  /** Where the text was cut short, an "@" may have come next, so one is taken to be there. */
  private int lastAt(int start, int end) {
    if (isCutAt(end)) {
      return end;
    }
    int at = end - 1;
    while (at >= start && text.charAt(at) != '@') {
      at--;
    }
    return at < start ? -1 : at;
  }

  private boolean isCutAt(int index) {
    return !whole && index == text.length();
  }

  private boolean isFile(Start start) {
    int scheme = start.index - "file://".length();
    return scheme >= 0
        && "file://".equalsIgnoreCase(text.subSequence(scheme, start.index).toString());
  }

  private boolean assigns(int start, int end) {
    return matcher(ASSIGNMENT, start, end).lookingAt() || has(PASSWORD, start, end);
  }

  private boolean is(int index, char c) {
    return index < text.length() && text.charAt(index) == c;
  }

  private boolean contains(Range range, char c) {
    return indexOf(c, range.start, range.end) >= 0;
  }

  private int indexOf(char c, int start, int end) {
    for (int i = start; i < end; i++) {
      if (text.charAt(i) == c) {
        return i;
      }
    }
    return -1;
  }

  private boolean has(Pattern pattern, int start, int end) {
    return matcher(pattern, start, end).find();
  }

  private boolean matches(Pattern pattern, Range range) {
    return matcher(pattern, range.start, range.end).matches();
  }

  /** Returns where the first match starts, or {@code end} if there is none. */
  private int startOf(Pattern pattern, int start, int end) {
    Matcher matcher = matcher(pattern, start, end);
    return matcher.find() ? matcher.start() : end;
  }

  /** Returns where a match at {@code start} ends, or {@code start} if there is none. */
  private int endOfPrefix(Pattern pattern, int start, int end) {
    Matcher matcher = matcher(pattern, start, end);
    return matcher.lookingAt() ? matcher.end() : start;
  }

  private Matcher matcher(Pattern pattern, int start, int end) {
    return pattern.matcher(text).region(start, end);
  }

  static Pattern pattern(String regex) {
    return Pattern.compile(regex, CASE_INSENSITIVE);
  }
}
