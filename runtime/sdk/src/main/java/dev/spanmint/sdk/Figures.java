package dev.spanmint.sdk;

import java.util.Locale;

/** Numbers and cut texts as a tree shows them, the same in every locale. */
final class Figures {
  private Figures() {}

  static String duration(long nanos) {
    double millis = nanos / 1e6;
    return String.format(Locale.ROOT, millis < 9.95 ? "%.1f ms" : "%,.0f ms", millis);
  }

  static String share(long part, long whole) {
    return (part == whole ? 100 : Math.round(100.0 * part / whole)) + "%";
  }

  static String dollars(double cost) {
    return cost > 0 && cost < 1e-6 ? "<$0.000001" : String.format(Locale.ROOT, "$%,.6f", cost);
  }

  static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  static String shorten(String text, int length) {
    return text.length() <= length ? text : prefix(text, length - 3) + "...";
  }

  /** Returns at most {@code length} chars, and never half of a character. */
  static String prefix(String text, int length) {
    boolean splits = length < text.length() && Character.isLowSurrogate(text.charAt(length));
    return text.substring(0, splits ? length - 1 : length);
  }
}
