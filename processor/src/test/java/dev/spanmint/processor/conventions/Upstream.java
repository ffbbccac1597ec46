package dev.spanmint.processor.conventions;

import com.google.common.reflect.ClassPath;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.semconv.AttributeKeyTemplate;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The constants of {@code opentelemetry-semconv} and its incubating artifact. */
public final class Upstream {
  private static final List<Class<?>> HOLDERS = holders();

  private Upstream() {}

  /** Every key with its type. */
  public static SortedMap<String, KeyType> keys() {
    SortedMap<String, KeyType> keys = new TreeMap<>();
    all(AttributeKey.class).forEach(key -> keys.put(key.getKey(), typeOf(key)));
    return keys;
  }

  /** The prefix of every template, such as {@code http.request.header}, with its type. */
  public static SortedMap<String, KeyType> templates() {
    SortedMap<String, KeyType> templates = new TreeMap<>();
    all(AttributeKeyTemplate.class)
        .map(template -> template.getAttributeKey("x"))
        .forEach(key -> templates.put(key.getKey().replaceFirst("\\.x$", ""), typeOf(key)));
    return templates;
  }

  /** The values of a class's public constants of one type. */
  static <T> Stream<T> constants(Class<?> holder, Class<T> type) {
    return Arrays.stream(holder.getFields())
        .filter(field -> Modifier.isStatic(field.getModifiers()) && field.getType() == type)
        .map(field -> type.cast(valueOf(field)));
  }

  static Object valueOf(Field constant) {
    try {
      return constant.get(null);
    } catch (IllegalAccessException e) {
      throw new LinkageError(constant.toString(), e);
    }
  }

  private static <T> Stream<T> all(Class<T> type) {
    return HOLDERS.stream().flatMap(holder -> constants(holder, type));
  }

  private static KeyType typeOf(AttributeKey<?> key) {
    return KeyType.valueOf(key.getType().name());
  }

  private static List<Class<?>> holders() {
    try {
      return ClassPath.from(Upstream.class.getClassLoader())
          .getTopLevelClassesRecursive("io.opentelemetry.semconv")
          .stream()
          .filter(info -> info.getName().endsWith("Attributes"))
          .<Class<?>>map(ClassPath.ClassInfo::load)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
