package dev.spanmint.sdk.internal;

import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.Locale;

/** Makes any text safe for a terminal. Not thread-safe. */
public final class TerminalText {
  private final CharsetEncoder encoder;

  public TerminalText(Charset charset) {
    encoder = charset.newEncoder();
  }

  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal() is newer than Java 17.
  public static boolean isTerminal() {
    // Java 22 to 24 have a console even when output is redirected.
    int java = Runtime.version().feature();
    return (java < 22 || java > 24) && System.console() != null;
  }

  public static Charset standardCharset() {
    String name = System.getProperty("stdout.encoding", System.getProperty("sun.stdout.encoding"));
    return name != null && Charset.isSupported(name)
        ? Charset.forName(name)
        : Charset.defaultCharset();
  }

  public boolean canShow(String text) {
    return encoder.canEncode(text);
  }

  /** Escapes control characters, and those that the output's encoding lacks. */
  public String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int codePoint : text.codePoints().toArray()) {
      String character = Character.toString(codePoint);
      if (isVisible(codePoint) && encoder.canEncode(character)) {
        escaped.append(character);
      } else {
        character.chars().forEach(unit -> escaped.append(spell(unit)));
      }
    }
    return escaped.toString();
  }

  /** How many columns a terminal gives to escaped text. */
  public static int width(String text) {
    return text.codePoints().map(TerminalText::columns).sum();
  }

  private static boolean isVisible(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      default -> true;
    };
  }

  private static String spell(int unit) {
    return switch (unit) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> String.format(Locale.ROOT, "\\u%04x", unit);
    };
  }

  private static int columns(int codePoint) {
    if (Character.getType(codePoint) == Character.NON_SPACING_MARK) {
      return 0;
    }
    boolean wide =
        Character.isIdeographic(codePoint)
            || (codePoint >= 0x3000 && codePoint <= 0x33FF) // kana and CJK punctuation
            || (codePoint >= 0xAC00 && codePoint <= 0xD7A3) // Hangul
            || (codePoint >= 0xFF01 && codePoint <= 0xFF60) // full-width forms
            || (codePoint >= 0x1F300 && codePoint <= 0x1FAFF); // emoji
    return wide ? 2 : 1;
  }
}
