package dev.spanmint.internal.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Undoes the escapes of URLs, JSON and HTML wherever they stand in a text. */
final class Escapes {
  private static final Pattern ESCAPE =
      Pattern.compile(
          "(?:%\\p{XDigit}{2}){1,4096}+|\\+|\\\\u(\\p{XDigit}{4})|\\\\.|&#x(\\p{XDigit}{1,5});"
              + "|&#(\\d{1,6});|&(?:amp|lt|gt|quot|apos);");

  private Escapes() {}

  /** The text as it stands, and with its escapes undone once and twice. */
  static List<String> readings(String text) {
    String once = undo(text);
    return Stream.of(text, once, undo(once)).distinct().toList();
  }

  static String undo(String text) {
    return ESCAPE.matcher(text).replaceAll(escape -> Matcher.quoteReplacement(meaning(escape)));
  }

  private static String meaning(MatchResult escape) {
    String text = escape.group();
    String hex = escape.group(1) != null ? escape.group(1) : escape.group(2);
    if (hex != null) {
      return Character.toString(Integer.parseInt(hex, 16));
    } else if (escape.group(3) != null) {
      return Character.toString(Integer.parseInt(escape.group(3)));
    }
    return switch (text) {
      case "\\n", "\\r", "\\t", "\\f" -> " ";
      case "&amp;" -> "&";
      case "&lt;" -> "<";
      case "&gt;" -> ">";
      case "&quot;" -> "\"";
      case "&apos;" -> "'";
      default -> text.startsWith("\\") ? text.substring(1) : URLDecoder.decode(text, UTF_8);
    };
  }
}
