package dev.spanmint.processor.check;

import dev.spanmint.processor.check.Call.Argument;
import dev.spanmint.processor.conventions.KeyType;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Knows the methods of OpenTelemetry and Spanmint that take keys, and checks calls of them. It
 * knows no compiler.
 */
public final class KeyCalls {
  /** The qualified name of OpenTelemetry's type of keys. */
  public static final String ATTRIBUTE_KEY = "io.opentelemetry.api.common.AttributeKey";

  private static final String VALUE_KEY = "valueKey";
  private static final String PROVIDER = "gen_ai.provider.name";

  /**
   * The OpenTelemetry types whose methods take an attribute's key as a string. Baggage, trace state
   * and propagators also take keys, but not those of attributes.
   */
  private static final Pattern TAKES_KEY_AS_TEXT =
      Pattern.compile(
          "io\\.opentelemetry\\..*(Span|LogRecord|(Span|LogRecord|Attributes|Resource)Builder)");

  private static final Pattern SPANMINT_API =
      Pattern.compile("dev\\.spanmint\\.([A-Z].*|kotlin(\\..*)?)");
  private static final List<String> SETTERS = List.of("setAttribute", "put", "set", "of");

  /** Spanmint's methods whose first argument is the value of a key with well-known values. */
  private static final Map<String, String> KEY_OF_FIRST_ARGUMENT =
      Map.of(
          "chat", PROVIDER,
          "textCompletion", PROVIDER,
          "generateContent", PROVIDER,
          "embeddings", PROVIDER,
          "provider", PROVIDER,
          "price", PROVIDER,
          "alias", PROVIDER,
          "operation", "gen_ai.operation.name",
          "outputType", "gen_ai.output.type");

  /** Spanmint's methods whose key must be one that spans can inherit. */
  private static final Map<String, Inheritance> INHERITING =
      Map.of(
          "attribute", Inheritance.CALL,
          "withAttribute", Inheritance.CALL,
          "inherit", Inheritance.CALL,
          "metricAttribute", Inheritance.METRIC_LABEL);

  private final Supplier<KeyRules> rules;

  /** The rules are asked for only once a call has a key or a value to judge. */
  public KeyCalls(Supplier<KeyRules> rules) {
    this.rules = rules;
  }

  /** The names of all the methods that may take a key. No other call needs a look. */
  public static Set<String> methodNames() {
    Set<String> names = new HashSet<>(SETTERS);
    names.addAll(KEY_OF_FIRST_ARGUMENT.keySet());
    names.addAll(INHERITING.keySet());
    Arrays.stream(KeyType.values()).map(KeyType::factory).forEach(names::add);
    names.add(VALUE_KEY);
    return names;
  }

  /** Whether the {@code AttributeKey} method of that name makes a key. */
  public static boolean makesKey(String method) {
    return typeMadeBy(method).isPresent() || method.equals(VALUE_KEY);
  }

  /** The type of the keys that the {@code AttributeKey} method of that name makes. */
  static Optional<KeyType> typeMadeBy(String factory) {
    return Arrays.stream(KeyType.values())
        .filter(type -> factory.equals(type.factory()))
        .findFirst();
  }

  /** Checks a call that has arguments, and one of the {@link #methodNames}. */
  public void check(Call call) {
    String owner = call.owner();
    if (owner.startsWith("java.") || owner.startsWith("kotlin.")) {
      return;
    }
    String name = call.name();
    List<Argument> arguments = call.arguments();
    Argument first = arguments.get(0);
    if (owner.equals(ATTRIBUTE_KEY)) {
      checkKey(first, typeMadeBy(name).orElse(null));
    } else if (KEY_OF_FIRST_ARGUMENT.containsKey(name)) {
      if (SPANMINT_API.matcher(owner).matches()) {
        checkValue(KEY_OF_FIRST_ARGUMENT.get(name), first);
      }
    } else if (INHERITING.containsKey(name)) {
      if (SPANMINT_API.matcher(owner).matches()) {
        checkInherited(INHERITING.get(name), first, arguments.stream().skip(1).toList());
      }
    } else if (call.takesAttributeKey()) {
      for (int i = 0; i + 1 < arguments.size(); i += 2) {
        checkPair(arguments.get(i), arguments.get(i + 1));
      }
    } else if (arguments.size() == 2 && call.isOwnerA(TAKES_KEY_AS_TEXT.asMatchPredicate())) {
      checkKey(first, call.valueType().orElse(null));
      first.text().ifPresent(key -> checkValue(key, arguments.get(1)));
    }
  }

  private void checkInherited(Inheritance way, Argument keys, List<Argument> values) {
    for (Argument key : keys.arms()) {
      checkConstant(key);
      key.key()
          .ifPresent(
              name -> {
                key.place().checkInherited(rules.get(), name, way);
                values.forEach(value -> checkValue(name, value));
              });
    }
    values.forEach(value -> value.forEachRedacted(KeyCalls::reportRedacted));
  }

  private static void reportRedacted(String name, Place place) {
    place.report(
        new Finding(
            Tag.REDACTED_ATTRIBUTE,
            ("@Redact hides %s, but this call would record it on every span below. Pass a value"
                    + " that is not secret, or remove @Redact.")
                .formatted(name)));
  }

  private void checkPair(Argument key, Argument value) {
    checkConstant(key);
    key.key().ifPresent(name -> checkValue(name, value));
  }

  /** The user's own keys are checked where they are made. A library's constant may be retired. */
  private void checkConstant(Argument key) {
    key.libraryKey().ifPresent(name -> key.place().checkKey(rules.get(), name, null));
  }

  private void checkKey(Argument keys, @Nullable KeyType type) {
    for (Argument arm : keys.arms()) {
      arm.text().ifPresent(key -> arm.place().checkKey(rules.get(), key, type));
    }
  }

  private void checkValue(String key, Argument values) {
    for (Argument arm : values.arms()) {
      arm.text().ifPresent(value -> arm.place().checkValue(rules.get(), key, value));
    }
  }
}
