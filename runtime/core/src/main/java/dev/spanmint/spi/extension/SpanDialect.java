package dev.spanmint.spi.extension;

import dev.spanmint.usage.Usage;
import java.util.Map;

/**
 * Puts right what a library's spans say in a way of their own. Each is shown every span that
 * another library starts inside Spanmint, and must leave alone those that it does not recognise.
 */
public interface SpanDialect {
  /**
   * Rewrites a copy of a span's attributes, before they are read as the conventions define them. It
   * is called as the span starts and as it ends. A span that is left with no {@code gen_ai.} key is
   * ignored.
   */
  default void translate(Map<String, Object> attributes) {}

  /** Returns a call's usage, given what the conventions' keys say of it. */
  default Usage usage(Map<String, Object> attributes, Usage read) {
    return read;
  }
}
