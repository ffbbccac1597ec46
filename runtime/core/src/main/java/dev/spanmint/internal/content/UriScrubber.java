package dev.spanmint.internal.content;

import static dev.spanmint.internal.content.Addresses.CUT;
import static dev.spanmint.internal.content.Addresses.HOSTS;
import static dev.spanmint.internal.content.Addresses.HOST_END;
import static dev.spanmint.internal.content.Addresses.PATH_END;
import static dev.spanmint.internal.content.Addresses.SCHEME;
import static dev.spanmint.internal.content.Addresses.USER;
import static dev.spanmint.internal.content.SearchedText.pattern;

import dev.spanmint.internal.content.Addresses.Form;
import dev.spanmint.internal.content.Addresses.Start;
import dev.spanmint.internal.content.SearchedText.Range;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes credentials out of a value that is one URI, and keeps its path unless that holds any. */
public final class UriScrubber {
  /** The longest URI that is recorded, and how much of one is read. */
  private static final int MAX_URI = 2_048;

  private static final int URI_REACH = 8 * MAX_URI;
  private static final String SCHEME_NAME = "[a-z][a-z0-9+.-]*+";
  private static final Pattern URI_START =
      pattern("\\s*+(?:" + SCHEME_NAME + "(?::" + SCHEME_NAME + "(?=:))*+)?");

  private static final Pattern ESCAPED_AT = pattern("%(?:25)*+40|\\\\u0040|&");
  private static final Pattern WEB = pattern("http");

  /** A web address may be its own key, as a webhook's is: 20 characters of all three kinds. */
  private static final Pattern KEY =
      Pattern.compile(
          "(?<![\\w-])(?=[\\w-]{20})(?=[a-z\\d_-]*+[A-Z])(?=[A-Z\\d_-]*+[a-z])[a-zA-Z_-]*+\\d");

  private final SearchedText text;

  private UriScrubber(SearchedText text) {
    this.text = text;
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
    return new UriScrubber(new SearchedText(start, whole && uri.length() <= URI_REACH)).scrub();
  }

  /** As {@link #uri(String)}, for content, where a data URL goes on to be described by its size. */
  static String captured(String uri, boolean whole) {
    if (Binary.dataUrl(uri) != null) {
      return uri;
    }
    String scrubbed = uri(uri, whole);
    return scrubbed.length() > MAX_URI ? "<URI, " + uri.length() + " characters>" : scrubbed;
  }

  private String scrub() {
    int end = text.length();
    Start start = start();
    int path = start.index();
    StringBuilder out = new StringBuilder(text.substring(0, path));
    boolean relative = path == 0 || (start.form() == Form.OPAQUE && text.is(path, '/'));
    if (!relative && !hasPlainName(start, end)) {
      Range host = Addresses.host(text, start, end);
      if (host == null) {
        return out.append(CUT).toString();
      }
      out.append(Addresses.beforeHost(text, start, host))
          .append(text.substring(host.start(), host.end()));
      path = host.end();
    }
    int pathEnd = text.startOf(PATH_END, path, end);
    boolean holdsMore =
        text.has(SCHEME, path, pathEnd)
            || text.has(USER, path, Math.max(path, text.lastAt(path, pathEnd)))
            || Addresses.assigns(text, path, pathEnd)
            || (text.has(WEB, 0, start.index()) && text.has(KEY, path, pathEnd));
    String cut = text.is(path, '/') ? "/" + CUT : CUT;
    return out.append(holdsMore ? cut : text.substring(path, pathEnd)).toString();
  }

  private Start start() {
    int end = text.length();
    int name = text.endOfPrefix(URI_START, 0, end);
    Matcher scheme = text.matcher(SCHEME, 0, end);
    if (scheme.find() && scheme.start() <= name) {
      return Start.after(scheme);
    }
    int colon = text.indexOf(':', 0, Math.min(name + 1, end));
    return colon >= 0
        ? new Start(colon + 1, Form.OPAQUE)
        : new Start(text.is(name, '/') && text.is(name + 1, '/') ? name + 2 : 0, Form.HIERARCHICAL);
  }

  /** Whether a URI has no place for a user, as {@code urn:isbn:1} and {@code notes://to do}. */
  private boolean hasPlainName(Start start, int end) {
    if (start.form() == Form.ESCAPED || text.lastAt(start.index(), end) >= 0) {
      return false;
    }
    Range name = new Range(start.index(), text.startOf(HOST_END, start.index(), end));
    return !text.has(ESCAPED_AT, name.start(), name.end())
        && (start.form() == Form.OPAQUE
            || Addresses.isFile(text, start)
            || !(text.contains(name, ':') || text.matches(HOSTS, name)));
  }
}
