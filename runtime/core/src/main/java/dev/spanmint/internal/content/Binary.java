package dev.spanmint.internal.content;

import dev.spanmint.content.Part;
import java.nio.CharBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds binary data in text, and describes it by type and size. */
final class Binary {
  /** The longest start of a data URL, up to its comma, that is recognised. */
  static final int MAX_HEADER = 256;

  /** Text shorter than this may be an id or a hash, which is worth recording. */
  private static final int MIN_BASE64 = 512;

  private static final int MIN_BASE64_LINE = 60;
  private static final String MARKER = ";base64,";
  private static final String HEADER =
      "data:([\\w.+-]{1,40}/[\\w.+-]{1,80})?(?:;[\\w-]{1,16}=[\\w.-]{1,20}){0,3}";
  private static final Pattern DATA_URL =
      Pattern.compile(HEADER + "(?:;utf-?8)?(;base64)?,", Pattern.CASE_INSENSITIVE);
  private static final Pattern EMBEDDED = Pattern.compile(HEADER + MARKER + "([\\w+/=-]*+)");

  private Binary() {}

  /** What a data URL holds. */
  record DataUrl(@Nullable String mimeType, long size) {}

  /** Text with its data URLs replaced. */
  record Scrubbed(String text, boolean endsInData) {}

  /** The number of bytes that a stretch of base64 decodes to. */
  private static long decodedSize(CharSequence base64, int start, int end) {
    return Part.Media.sizeOfBase64(CharBuffer.wrap(base64, start, end));
  }

  static String describe(@Nullable String type, long size, boolean exact) {
    return "<" + (type == null ? "" : type + ", ") + (exact ? "" : "over ") + size + " bytes>";
  }

  /** Describes a text that is all data, judging by its start; null for any other text. */
  static @Nullable String describe(CharSequence text, boolean whole) {
    DataUrl url = dataUrl(text);
    if (url != null) {
      return describe(url.mimeType(), url.size(), whole);
    }
    return isBase64(text) ? describe("base64", decodedSize(text, 0, text.length()), whole) : null;
  }

  static @Nullable DataUrl dataUrl(CharSequence text) {
    int length = text.length();
    if (length < 6 || text.charAt(4) != ':') {
      return null;
    }
    Matcher header = DATA_URL.matcher(text);
    if (!header.lookingAt()) {
      return null;
    }
    boolean base64 = header.group(2) != null;
    return new DataUrl(
        header.group(1), base64 ? decodedSize(text, header.end(), length) : length - header.end());
  }

  private static boolean isBase64(CharSequence text) {
    if (text.length() < MIN_BASE64) {
      return false;
    }
    boolean upper = false;
    boolean lower = false;
    boolean other = false;
    int line = 0;
    for (int i = 0; i < MIN_BASE64 - 2; i++) {
      char c = text.charAt(i);
      if (c == '\n' && line >= MIN_BASE64_LINE) {
        line = 0;
        continue;
      } else if (c >= 'A' && c <= 'Z') {
        upper = true;
      } else if (c >= 'a' && c <= 'z') {
        lower = true;
      } else if ((c >= '0' && c <= '9') || c == '+' || c == '/') {
        other = true;
      } else if (c != '-' && c != '_' && c != '\r') {
        return false;
      }
      line++;
    }
    return (upper && lower && other) || text.charAt(text.length() - 1) == '=';
  }

  /** Whether the first {@code length} characters may hold a data URL, as Markdown and HTML do. */
  static boolean embedsData(String text, int length) {
    for (int i = 0; i < length; i++) {
      if (text.charAt(i) == ';' && text.startsWith(MARKER, i)) {
        return true;
      }
    }
    return false;
  }

  static Scrubbed scrub(String text, boolean whole) {
    if (!text.contains(MARKER)) {
      return new Scrubbed(text, false);
    }
    StringBuilder out = new StringBuilder();
    int copied = 0;
    for (Matcher url = EMBEDDED.matcher(text); url.find(); copied = url.end()) {
      long size = decodedSize(text, url.start(2), url.end());
      out.append(text, copied, url.start())
          .append(describe(url.group(1), size, whole || url.end() < text.length()));
    }
    return new Scrubbed(
        out.append(text, copied, text.length()).toString(), copied == text.length());
  }
}
