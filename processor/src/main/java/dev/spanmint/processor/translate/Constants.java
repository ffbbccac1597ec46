package dev.spanmint.processor.translate;

import com.palantir.javapoet.NameAllocator;
import dev.spanmint.processor.conventions.KeyType;
import dev.spanmint.processor.model.AttributeConstant;
import dev.spanmint.processor.model.SpanDeclaration;
import dev.spanmint.processor.model.SpanKind;
import dev.spanmint.processor.view.DeclaredAttribute;
import dev.spanmint.processor.view.MethodView;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Gives a constant to each key that a type's declarations set. */
public final class Constants {
  private static final int LONGEST_NAME = 200;

  private final Map<TypedKey, AttributeConstant> constants = new LinkedHashMap<>();

  /** A key can have two types, where the attribute check's error about that is suppressed. */
  private record TypedKey(String key, KeyType type) {}

  /** The constants of the methods' keys, except those that no attribute could have. */
  public Constants(List<? extends MethodView> methods) {
    Set<TypedKey> keys =
        new TreeSet<>(Comparator.comparing(TypedKey::key).thenComparing(TypedKey::type));
    methods.forEach(method -> addKeys(method, keys));
    NameAllocator names = new NameAllocator();
    for (TypedKey each : keys) {
      constants.put(
          each, new AttributeConstant(names.newName(nameOf(each.key())), each.key(), each.type()));
    }
  }

  /** The constants, in the order of their keys. */
  public List<AttributeConstant> all() {
    return List.copyOf(constants.values());
  }

  AttributeConstant of(DeclaredAttribute attribute) {
    return Objects.requireNonNull(constants.get(typedKey(attribute)));
  }

  private static void addKeys(MethodView method, Set<TypedKey> keys) {
    SpanDeclaration span = method.span().declaration();
    span.kind().impliedKeys().forEach(key -> keys.add(text(key)));
    for (SpanKind.Setting setting : span.kind().settings()) {
      if (span.value(setting.element()).isPresent()) {
        setting.key().ifPresent(key -> keys.add(new TypedKey(key, setting.type())));
      }
    }
    method
        .parameters()
        .forEach(each -> each.ids().keySet().forEach(id -> keys.add(text(id.key()))));
    method.attributes().stream()
        .filter(attribute -> attribute.type().isPresent() && !attribute.key().isBlank())
        .forEach(attribute -> keys.add(typedKey(attribute)));
  }

  private static TypedKey text(String key) {
    return new TypedKey(key, KeyType.STRING);
  }

  private static TypedKey typedKey(DeclaredAttribute attribute) {
    return new TypedKey(attribute.key(), attribute.type().orElseThrow());
  }

  private static String nameOf(String key) {
    String words =
        key.substring(0, Math.min(key.length(), LONGEST_NAME))
            .replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|[^\\p{L}\\d]", "_");
    return words.toUpperCase(Locale.ROOT);
  }
}
