package dev.spanmint.processor.conventions;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The keys of OpenTelemetry's core conventions, read from {@code core-keys.txt} on first use. */
public final class CoreKeys {
  private static final CoreKeys INSTANCE = new CoreKeys();

  private final Map<String, KeyType> keys = new LinkedHashMap<>();
  private final Map<String, KeyType> templates = new LinkedHashMap<>();

  private CoreKeys() {
    for (Stanza stanza : Stanza.readAll("core-keys.txt")) {
      Map<String, KeyType> target = stanza.kind().equals("templates") ? templates : keys;
      KeyType type = KeyType.labelled(stanza.name());
      for (String name : stanza.words()) {
        target.put(name, type);
      }
    }
  }

  /** The core keys. */
  public static CoreKeys get() {
    return INSTANCE;
  }

  /** The names of all keys but the templates. */
  public Set<String> names() {
    return Collections.unmodifiableSet(keys.keySet());
  }

  /** The type of a key, or of an instance of a template such as {@code http.request.header}. */
  public Optional<KeyType> type(String name) {
    KeyType type = keys.get(name);
    for (int dot = name.indexOf('.'); type == null && dot > 0; dot = name.indexOf('.', dot + 1)) {
      type = templates.get(name.substring(0, dot));
    }
    return Optional.ofNullable(type);
  }
}
