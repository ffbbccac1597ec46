package dev.spanmint.sdk;

import dev.spanmint.sdk.internal.TerminalText;
import java.nio.charset.Charset;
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

  private final Charset charset;
  private final TerminalText terminal;
  private final Glyphs glyphs;
  private final boolean colour;

  Display(Charset charset, boolean colour) {
    this.charset = charset;
    this.terminal = new TerminalText(charset);
    this.glyphs = terminal.canShow(Glyphs.UNICODE.all()) ? Glyphs.UNICODE : Glyphs.ASCII;
    this.colour = colour;
  }

  static Display standardOutput() {
    return new Display(
        TerminalText.standardCharset(), TerminalText.isTerminal() && allowsColour(System.getenv()));
  }

  static boolean allowsColour(Map<String, String> environment) {
    boolean understandsEscapes =
        environment.containsKey("WT_SESSION")
            || !environment.getOrDefault("TERM", "dumb").equals("dumb");
    return understandsEscapes && environment.getOrDefault("NO_COLOR", "").isEmpty();
  }

  Display copy() {
    return new Display(charset, colour);
  }

  Glyphs glyphs() {
    return glyphs;
  }

  String paint(Style style, String text) {
    return colour && style != Style.PLAIN && !text.isEmpty()
        ? "\033[" + style.code + "m" + text + "\033[0m"
        : text;
  }

  String escape(String raw) {
    return terminal.escape(raw);
  }
}
