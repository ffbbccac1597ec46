package dev.spanmint;

import java.util.regex.Pattern;

/** Exception messages quote addresses, whose user, path and query can each hold a credential. */
final class Addresses {
  private static final Pattern URL =
      Pattern.compile("(?<=[a-z]://)(?:[^\\s/@]*+@)*+([^\\s/?#\"']*+)([^\\s\"']*+)");

  /** How the Anthropic client quotes the path, which starts with that of a gateway's base URL. */
  private static final Pattern MESSAGES_PATH =
      Pattern.compile("(?<=path: )/[^\\s]{1,2048}?(?=/v1/messages)");

  private Addresses() {}

  /** Returns the message with each address cut down to its scheme, host and port. */
  static String withoutCredentials(CharSequence message) {
    String cut =
        URL.matcher(message).replaceAll(url -> url.end(2) - url.start(2) > 1 ? "$1/..." : "$1$2");
    return MESSAGES_PATH.matcher(cut).replaceAll("/...");
  }
}
