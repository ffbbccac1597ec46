package dev.spanmint.testing;

/** Keeps a span's text from acting on the terminal that shows a failure. */
final class Text {
  private Text() {}

  static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cf}&&[^\\n]]", "?");
  }
}
