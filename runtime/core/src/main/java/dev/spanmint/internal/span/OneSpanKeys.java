// Written from the registry by SemconvSourcesTest. To change it, see docs/conventions-data.md.
package dev.spanmint.internal.span;

/** The keys that describe one span alone, so that the spans below cannot inherit them. */
final class OneSpanKeys {
  private OneSpanKeys() {}

  static boolean contains(String key) {
    return switch (key) {
      case "gen_ai.conversation.id", "gen_ai.prompt.name", "gen_ai.prompt.version" -> false;
      case "error.type", "server.address", "server.port" -> true;
      default -> key.startsWith("gen_ai.") || key.startsWith("spanmint.");
    };
  }
}
