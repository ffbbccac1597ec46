package dev.spanmint.internal.content;

import static dev.spanmint.internal.content.SearchedText.pattern;

import dev.spanmint.internal.content.SearchedText.Range;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The parts of an address, for {@link Scrubber} and {@link UriScrubber}.
 *
 * <p>The addresses that errors quote are often malformed, so no URI parser is used: a password may
 * hold any character. {@link #host} decides what is safe to show, and where an address can be read
 * in two ways, nothing after its scheme is.
 */
final class Addresses {
  static final String CUT = "...";
  private static final String ANY_COLON = "(?::|%(?:25)*+3A|\\\\u003A|&#x3A;|&#58;)";
  private static final String ANY_SLASH = "(?:\\\\*+/|%(?:25)*+2F|\\\\++u002F|&#x2F;|&#47;)";
  static final String SLASH = "\\\\*+/";
  private static final String JDBC = "jdbc:[\\w-]{1,32}+:";

  /** The end of a scheme. Text may have been escaped for JSON, HTML or a query on its way here. */
  static final Pattern SCHEME =
      pattern(
          ("(?:" + JDBC + "(?:[\\w.-]{1,32}+:){0,3}|:)" + SLASH + SLASH)
              + ("|(?<escaped>" + ANY_COLON + ANY_SLASH + ANY_SLASH + ")")
              + ("|(?<=http|https):(?:" + SLASH + "|\\\\++)")
              + ("|(?<opaque>" + JDBC + "(?:(?:thin|oci8?|mem|file):)?)"));

  private static final String NAME = "[\\p{L}\\w-]++(?:\\.[\\p{L}\\w-]++)*+(?:\\.(?=[:/]))?";
  private static final String IPV6 = "\\[[\\p{XDigit}.]*+:[\\p{XDigit}:.]++(?:%[\\w.]++)?]";
  private static final String SERVER = "(?:" + NAME + "|" + IPV6 + ")(?::\\d{1,5}+(?!\\w))?";
  static final Pattern HOSTS = pattern(SERVER + "(?:," + SERVER + ")*+");

  /** A host that nobody would take for a user's name. */
  static final Pattern LITERAL_HOST =
      pattern("(?:localhost|\\d{1,3}(?:\\.\\d{1,3}){3}|" + IPV6 + ")(?::\\d++)?");

  /** Nor this, which a token with a dot in it is not: it has one case, and ends in letters. */
  static final Pattern DOMAIN =
      Pattern.compile("(?:[^A-Z]*\\.[a-z]++|[^a-z]*\\.[A-Z]++|[\\d.]{7,15}+)\\.?(?::\\d++)?");

  static final Pattern HOST_END = pattern("[/?#;\\s]|&\\w++=|(?<!\\\\)\\\\++/");
  static final Pattern PATH_END = pattern("[?#;]");
  static final Pattern OPTION = pattern("[?#;&][\\w.%\\[\\]-]++=");
  private static final Pattern ASSIGNMENT = pattern("[^?#;&,(]*+[?#;&,(][^=]*+=");
  private static final String PASSWORD_IS = "(?:pass(?:word|wd|phrase)|pwd|\\bpass)(?:=|\\\\u003D)";
  static final Pattern PASSWORD = pattern(PASSWORD_IS + "(?<quote>\\\\*+[{\"'])?");

  /** A user's name and its colon, if an "@" comes later. */
  static final Pattern USER = pattern("(?<![\\w.%+-])[\\w.%+-]++:(?!\\\\?[\"'])");

  /** How the part after the scheme is laid out. */
  enum Form {
    /** As in {@code https://user:password@host/path}. */
    HIERARCHICAL,
    /** As in {@code jdbc:oracle:thin:user/password@host}. */
    OPAQUE,
    /** Its delimiters are escaped, and so look like the characters of a password. */
    ESCAPED
  }

  /** Where the private part of an address starts. */
  record Start(int index, Form form) {
    /** Takes a match of {@link #SCHEME}. */
    static Start after(Matcher scheme) {
      Form form = scheme.start("opaque") >= 0 ? Form.OPAQUE : Form.HIERARCHICAL;
      return new Start(scheme.end(), scheme.start("escaped") >= 0 ? Form.ESCAPED : form);
    }
  }

  private Addresses() {}

  /** Returns where an address's hosts and ports are, or null if that is not clear. */
  static @Nullable Range host(SearchedText text, Start start, int end) {
    if (start.form() == Form.ESCAPED) {
      return null;
    }
    Range first = new Range(start.index(), text.startOf(HOST_END, start.index(), end));
    boolean firstIsHost = first.start() == first.end() || text.matches(HOSTS, first);
    int lastAt = text.lastAt(start.index(), end);
    if (lastAt < 0) {
      return firstIsHost ? first : null;
    }
    int firstAt = text.indexOf('@', start.index(), lastAt);
    firstAt = firstAt < 0 ? lastAt : firstAt;
    if (start.form() == Form.HIERARCHICAL && firstAt >= first.end()) {
      if (firstIsHost) {
        // Either "host:8080/a@b", or "user:8080/a" is followed by its host.
        boolean inOption = text.has(OPTION, first.end(), firstAt);
        boolean dotted = text.matches(DOMAIN, first);
        boolean likely = text.contains(first, ':') ? dotted && inOption : dotted || inOption;
        boolean clear = likely || isFile(text, start) || text.matches(LITERAL_HOST, first);
        return clear && first.end() < lastAt ? first : null;
      } else if (!text.contains(first, ':')) {
        return null;
      }
    } else if (firstAt > first.end() && firstIsHost && text.contains(first, ':')) {
      return null;
    }
    // The last "@" ends the user's part, unless it may be in a path, a query or another address.
    if (text.has(HOST_END, firstAt, lastAt)
        || assigns(text, start.index(), lastAt)
        || text.has(SCHEME, start.index(), lastAt)
        || (start.form() == Form.OPAQUE && text.has(PATH_END, start.index(), lastAt))) {
      return null;
    }
    int host =
        Math.min(end, lastAt + (text.is(lastAt + 1, '/') && text.is(lastAt + 2, '/') ? 3 : 1));
    int hostEnd = text.endOfPrefix(HOSTS, host, end);
    return hostEnd > host ? new Range(host, hostEnd) : null;
  }

  static boolean isFile(SearchedText text, Start start) {
    int scheme = start.index() - "file://".length();
    return scheme >= 0 && "file://".equalsIgnoreCase(text.substring(scheme, start.index()));
  }

  /** Whether a stretch holds a parameter or a password, each with its "=". */
  static boolean assigns(SearchedText text, int start, int end) {
    return text.matcher(ASSIGNMENT, start, end).lookingAt() || text.has(PASSWORD, start, end);
  }

  /** Returns what is shown between an address's scheme and its host. */
  static String beforeHost(SearchedText text, Start start, Range host) {
    if (start.form() == Form.OPAQUE && host.start() > start.index()) {
      return text.is(start.index(), '@') ? "@" : CUT + "@";
    }
    return "";
  }
}
