package dev.spanmint.processor.conventions;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * An attribute key of the registry.
 *
 * @param holder the simple name of the class in {@code dev.spanmint.semconv} that has its constant
 * @param typeByEdition its type in each edition that has it, oldest edition first
 */
public record Key(
    String name, String holder, Map<String, KeyType> typeByEdition, String description) {

  /** The type of its constant: that of the oldest edition that has the key. */
  public KeyType type() {
    return typeByEdition.values().iterator().next();
  }

  /** Its distinct types over all editions. */
  public List<KeyType> types() {
    return typeByEdition.values().stream().distinct().toList();
  }

  /** The name of its constant in {@link #holder}. */
  public String constantName() {
    return name.replaceFirst("^spanmint\\.", "").replace('.', '_').toUpperCase(Locale.ROOT);
  }
}
