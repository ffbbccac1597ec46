package dev.spanmint.processor.check;

import dev.spanmint.processor.conventions.Key;
import dev.spanmint.processor.conventions.Registry;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Spanmint's and OpenTelemetry's constants, which are named after their keys. */
public final class KeyConstants {
  private final Map<String, String> keys = new HashMap<>();

  /** The key of a field, given the qualified name of its class. */
  public Optional<String> keyOf(String holder, String field) {
    if (!holder.startsWith("dev.spanmint.semconv.")
        && !holder.startsWith("io.opentelemetry.semconv.")) {
      return Optional.empty();
    }
    if (keys.isEmpty()) {
      for (Key key : Registry.get().keys()) {
        keys.put(key.constantName(), key.name());
      }
      for (String key : Registry.get().retired().keySet()) {
        keys.put(key.replace('.', '_').toUpperCase(Locale.ROOT), key);
      }
    }
    return Optional.ofNullable(keys.get(field));
  }
}
