package dev.spanmint.processor.conventions;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The keys and well-known values of every edition, read from {@code attributes.txt} on first use.
 */
public final class Registry {
  private static final Registry INSTANCE = new Registry();

  private final List<String> editions = new ArrayList<>();
  private final Map<String, Key> keys = new LinkedHashMap<>();
  private final Map<String, Stanza> values = new HashMap<>();
  private final Map<String, String> retired = new LinkedHashMap<>();
  private final Map<String, String> adHoc = new LinkedHashMap<>();
  private final Set<String> content = new HashSet<>();
  private final List<String> flattenedContent = new ArrayList<>();
  private Stanza ofOneSpan = new Stanza(List.of(), List.of());

  private Registry() {
    for (Stanza stanza : Stanza.readAll("attributes.txt")) {
      switch (stanza.kind()) {
        case "editions" -> editions.addAll(stanza.words());
        case "keys" -> stanza.rows().forEach(row -> addKey(stanza.name(), row));
        case "content", "other-content" -> content.addAll(stanza.words());
        case "flattened-content" -> flattenedContent.addAll(stanza.words());
        case "not-content" -> {
          // Only a test reads these, to see that no key was overlooked.
        }
        case "of-one-span" -> ofOneSpan = stanza;
        case "values" -> values.put(stanza.name(), stanza);
        case "retired" -> stanza.rows().forEach(row -> retired.put(row.get(0), row.get(1)));
        case "ad-hoc" -> stanza.rows().forEach(this::addAdHocNames);
        default -> throw new IllegalStateException("attributes.txt has " + stanza.heading());
      }
    }
  }

  /** The registry. */
  public static Registry get() {
    return INSTANCE;
  }

  /** The editions, oldest first. */
  public List<String> editions() {
    return Collections.unmodifiableList(editions);
  }

  /** The GenAI, MCP and Spanmint keys, and the core keys that their signals use. */
  public Collection<Key> keys() {
    return Collections.unmodifiableCollection(keys.values());
  }

  /** The key of that exact name, if any edition has it. */
  public Optional<Key> key(String name) {
    return Optional.ofNullable(keys.get(name));
  }

  /** Whether the key's values are the user's own text, which is recorded only on request. */
  public boolean isContent(String key) {
    return content.contains(key)
        || flattenedContent.stream().anyMatch(list -> isNumbered(key, list + "."));
  }

  /** Whether the key describes one span alone, so that the spans below cannot inherit it. */
  public boolean isOfOneSpan(String key) {
    return !ofOneSpan.words("except").contains(key)
        && (ofOneSpan.words("keys").contains(key)
            || ofOneSpan.words("prefixes").stream().anyMatch(key::startsWith));
  }

  /** The key's well-known values in any edition. Most keys have none. */
  public List<String> values(String key) {
    Stanza stanza = values.get(key);
    return stanza == null
        ? List.of()
        : stanza.rows().stream().flatMap(row -> row.stream().skip(1)).toList();
  }

  /** The key's well-known values in one edition. */
  public List<String> values(String key, String edition) {
    List<String> result = new ArrayList<>();
    Stanza stanza = values.get(key);
    if (stanza != null) {
      result.addAll(stanza.words("all"));
      result.addAll(stanza.words(edition));
    }
    return result;
  }

  /** The keys that earlier conventions had, each with its replacement. */
  public Map<String, String> retired() {
    return Collections.unmodifiableMap(retired);
  }

  /** Names that people invent, such as {@code promptTokens}, each with the key to use. */
  public Map<String, String> adHocNames() {
    return Collections.unmodifiableMap(adHoc);
  }

  private static boolean isNumbered(String key, String prefix) {
    return key.startsWith(prefix)
        && key.length() > prefix.length()
        && Character.isDigit(key.charAt(prefix.length()));
  }

  private void addKey(String holder, List<String> row) {
    Map<String, KeyType> types = new LinkedHashMap<>();
    for (int i = 0; i < editions.size(); i++) {
      String label = row.get(1 + i);
      if (!label.equals("-")) {
        types.put(editions.get(i), KeyType.labelled(label));
      }
    }
    String description = String.join(" ", row.subList(1 + editions.size(), row.size()));
    String name = row.get(0);
    keys.put(name, new Key(name, holder, Collections.unmodifiableMap(types), description));
  }

  private void addAdHocNames(List<String> row) {
    for (String name : row.subList(1, row.size())) {
      adHoc.put(name, row.get(0));
    }
  }
}
