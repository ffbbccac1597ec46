package dev.spanmint.processor.check;

import static dev.spanmint.processor.check.Finding.quote;
import static java.util.stream.Collectors.joining;

import dev.spanmint.processor.conventions.CoreKeys;
import dev.spanmint.processor.conventions.Key;
import dev.spanmint.processor.conventions.KeyType;
import dev.spanmint.processor.conventions.Registry;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Judges the keys, types and values of one compilation. It knows no compiler. */
public final class KeyRules {
  private static final int MOST_SUGGESTIONS = 3;
  private static final int LONGEST_NAMESPACE = 100;

  private final CheckOptions options;
  private final Function<String, List<DeclaredSet>> library;
  private final Set<String> askedFor = new HashSet<>();
  private final Registry registry = Registry.get();
  private final Map<String, Namespace> closed = new LinkedHashMap<>();
  private final Map<String, String> replacementByLetters = new HashMap<>();
  private final Map<String, KeyType> declared = new HashMap<>();
  private final Map<String, DeclaredSet> setsByKey = new HashMap<>();
  private final Map<String, Optional<Finding>> verdicts = new HashMap<>();
  private final Map<String, Use> firstUses = new HashMap<>();

  private record Use(KeyType type, Supplier<String> place) {}

  /** Rules that ask {@code library} for the sets of a namespace, by its letters, when it is met. */
  public KeyRules(CheckOptions options, Function<String, List<DeclaredSet>> library) {
    this.options = options;
    this.library = library;
    closed.put("gen_ai", new Namespace("gen_ai", "the GenAI conventions"));
    closed.put("mcp", new Namespace("mcp", "the MCP conventions"));
    closed.put("spanmint", new Namespace("spanmint", "Spanmint"));
    List<String> names = registry.keys().stream().map(Key::name).toList();
    for (Namespace namespace : closed.values()) {
      namespace.addAll(names);
      namespace.addAll(registry.retired().keySet());
    }
    registry.adHocNames().forEach((n, key) -> replacementByLetters.put(Spelling.letters(n), key));
  }

  /** Makes the set's keys known, and closes its namespace to all others. */
  public void declare(DeclaredSet set) {
    Map<String, KeyType> types = set.types();
    declared.putAll(types);
    types.keySet().forEach(key -> setsByKey.put(key, set));
    closed
        .computeIfAbsent(
            set.namespace(), name -> new Namespace(name, "@AttributeSet " + set.name()))
        .addAll(types.keySet());
    verdicts.clear();
  }

  /** The set that declares a key that has been checked. */
  public Optional<DeclaredSet> setOf(String key) {
    return Optional.ofNullable(setsByKey.get(key));
  }

  /** The types that a known key may have, the usual one first. Empty for any other key. */
  private List<KeyType> typesOf(String key) {
    Optional<Key> registered = registry.key(key);
    if (registered.isPresent()) {
      return registered.get().types();
    }
    loadSetsFor(key);
    return CoreKeys.get().type(key).or(() -> Optional.ofNullable(declared.get(key))).stream()
        .toList();
  }

  /**
   * Judges one use of a key.
   *
   * @param type the type of the value, or null where that is not known
   * @param place where this is, for the message of a later use with another type
   */
  public Optional<Finding> checkKey(String key, @Nullable KeyType type, Supplier<String> place) {
    if (options.exempts(key)) {
      return Optional.empty();
    }
    List<KeyType> types = typesOf(key);
    if (!types.isEmpty()) {
      return type == null ? Optional.empty() : checkType(key, type, types);
    }
    Optional<Finding> verdict = verdicts.computeIfAbsent(key, this::checkName);
    return verdict.isPresent() || type == null ? verdict : checkSameType(key, type, place);
  }

  /** Judges a constant value of a key. Only a near miss of a well-known value draws anything. */
  public Optional<Finding> checkValue(String key, String value) {
    List<String> wellKnown = registry.values(key);
    if (options.exempts(key) || options.exempts(value) || wellKnown.contains(value)) {
      return Optional.empty();
    }
    return NearMisses.ofValue(value, wellKnown)
        .map(
            meant ->
                new Finding(
                    Tag.SUSPECT_ATTRIBUTE,
                    "%s is not a well-known value of %s. Did you mean %s?"
                        .formatted(quote(value), key, quote(meant))));
  }

  /** Judges a key that is to be on many spans. Allowing a key does not make the runtime take it. */
  Optional<Finding> checkInherited(String key, Inheritance way) {
    return options.enabled()
        ? way.check(key).filter(it -> !meansInheritable(key, way))
        : Optional.empty();
  }

  /** Whether the key is a typo for one that can be inherited, so that the typo is all to report. */
  private boolean meansInheritable(String key, Inheritance way) {
    return checkKey(key, null, () -> "").filter(it -> it.tag() == Tag.UNKNOWN_ATTRIBUTE).isPresent()
        && closed.values().stream()
            .filter(namespace -> namespace.covers(key))
            .flatMap(namespace -> namespace.nearest(key).stream().limit(1))
            .anyMatch(meant -> way.check(meant).isEmpty());
  }

  private void loadSetsFor(String key) {
    for (int end = 1; end < Math.min(key.length(), LONGEST_NAMESPACE); end++) {
      if (!Character.isLetterOrDigit(key.charAt(end))) {
        String namespace = Spelling.letters(key.substring(0, end));
        if (askedFor.add(namespace)) {
          library.apply(namespace).forEach(this::declare);
        }
      }
    }
  }

  private static Optional<Finding> checkType(String key, KeyType given, List<KeyType> types) {
    if (types.stream().anyMatch(type -> type.accepts(given))) {
      return Optional.empty();
    }
    String expected = types.stream().map(KeyType::label).collect(joining(" or "));
    return finding(
        Tag.ATTRIBUTE_TYPE, "%s takes %s, not %s.".formatted(quote(key), expected, given.label()));
  }

  private Optional<Finding> checkSameType(String key, KeyType type, Supplier<String> place) {
    Use first = firstUses.putIfAbsent(key, new Use(type, place));
    if (first == null || first.type == type) {
      return Optional.empty();
    }
    return finding(
        Tag.ATTRIBUTE_TYPE,
        "%s is %s here but %s at %s. Give a key one type, or use two keys."
            .formatted(quote(key), type.label(), first.type.label(), first.place.get()));
  }

  private Optional<Finding> checkName(String key) {
    String successor = registry.retired().get(key);
    if (successor != null) {
      return finding(
          Tag.RETIRED_ATTRIBUTE, "%s is retired. Use %s.".formatted(quote(key), quote(successor)));
    }
    return closed.values().stream()
        .filter(namespace -> namespace.covers(key))
        .findFirst()
        .or(() -> closed.values().stream().filter(each -> each.isMangled(key)).findFirst())
        .map(namespace -> unknown(key, namespace))
        .or(() -> standardName(key).map(standard -> adHoc(key, standard)))
        .or(() -> NearMisses.ofCoreKey(key).map(meant -> suspect(key, meant)));
  }

  /** The key for which this is a home-made name: {@code toolName}, {@code llm.request.model}. */
  private Optional<String> standardName(String key) {
    if (key.startsWith("llm.") || key.startsWith("ai.")) {
      String moved = "gen_ai" + key.substring(key.indexOf('.'));
      return registry
          .key(moved)
          .map(Key::name)
          .or(() -> Optional.ofNullable(registry.retired().get(moved)));
    }
    return key.contains(".")
        ? Optional.empty()
        : Optional.ofNullable(replacementByLetters.get(Spelling.letters(key)));
  }

  private Finding unknown(String key, Namespace namespace) {
    String nearest =
        namespace.nearest(key).stream()
            .map(name -> quote(registry.retired().getOrDefault(name, name)))
            .distinct()
            .limit(MOST_SUGGESTIONS)
            .collect(joining(" or "));
    return new Finding(
        Tag.UNKNOWN_ATTRIBUTE,
        "%s is not an attribute of %s.".formatted(quote(key), namespace.owner())
            + (nearest.isEmpty() ? "" : " Did you mean " + nearest + "?"));
  }

  private static Finding adHoc(String key, String standard) {
    return new Finding(
        Tag.RETIRED_ATTRIBUTE,
        "%s is an ad hoc name that backends do not read. Use %s."
            .formatted(quote(key), quote(standard)));
  }

  private static Finding suspect(String key, String meant) {
    return new Finding(
        Tag.SUSPECT_ATTRIBUTE,
        "%s is not an OpenTelemetry attribute. Did you mean %s?"
            .formatted(quote(key), quote(meant)));
  }

  private static Optional<Finding> finding(Tag tag, String text) {
    return Optional.of(new Finding(tag, text));
  }
}
