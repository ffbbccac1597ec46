package dev.spanmint.sdk;

import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.Locale;
import java.util.Map;

/** What the output can show: which characters, and whether colour. Not thread-safe. */
final class Display {
  enum Style {
    PLAIN(""),
    BOLD("1"),
    FAINT("2"),
    RED("31"),
    GREEN("32"),
    YELLOW("1;33"),
    CYAN("36");

    private final String code;

    Style(String code) {
      this.code = code;
    }
  }

  private final CharsetEncoder encoder;
  private final Glyphs glyphs;
  private final boolean colour;

  Display(Charset charset, boolean colour) {
    this.encoder = charset.newEncoder();
    this.glyphs = encoder.canEncode(Glyphs.UNICODE.all()) ? Glyphs.UNICODE : Glyphs.ASCII;
    this.colour = colour;
  }

  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal() is newer than Java 17.
  static Display standardOutput() {
    // Java 22 to 24 have a console even when output is redirected.
    int java = Runtime.version().feature();
    boolean terminal = (java < 22 || java > 24) && System.console() != null;
    return new Display(standardCharset(), terminal && allowsColour(System.getenv()));
  }

  static Charset standardCharset() {
    String name = System.getProperty("stdout.encoding", System.getProperty("sun.stdout.encoding"));
    return name != null && Charset.isSupported(name)
        ? Charset.forName(name)
        : Charset.defaultCharset();
  }

  static boolean allowsColour(Map<String, String> environment) {
    boolean understandsEscapes =
        environment.containsKey("WT_SESSION")
            || !environment.getOrDefault("TERM", "dumb").equals("dumb");
    return understandsEscapes && environment.getOrDefault("NO_COLOR", "").isEmpty();
  }

  Display copy() {
    return new Display(encoder.charset(), colour);
  }

  Glyphs glyphs() {
    return glyphs;
  }

  String paint(Style style, String text) {
    return colour && style != Style.PLAIN && !text.isEmpty()
        ? "\033[" + style.code + "m" + text + "\033[0m"
        : text;
  }

  /** Escapes control characters, and those that the output's encoding lacks. */
  String escape(String text) {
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
  static int width(String text) {
    return text.codePoints().map(Display::columns).sum();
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
