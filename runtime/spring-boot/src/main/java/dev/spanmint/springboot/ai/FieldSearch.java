package dev.spanmint.springboot.ai;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/** Replaces values that lie within a library's objects. */
final class FieldSearch {
  private final List<String> packages;
  private final BiFunction<Field, Object, @Nullable Object> replacement;
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private boolean replacedAny;

  private FieldSearch(
      List<String> packages, BiFunction<Field, Object, @Nullable Object> replacement) {
    this.packages = packages;
    this.replacement = replacement;
  }

  /**
   * Searches from an object through the fields that these packages declare, and tells whether it
   * found any to replace.
   *
   * @param replacement returns null for a value that is to stay, and to be searched in turn
   */
  static boolean replace(
      Object root, List<String> packages, BiFunction<Field, Object, @Nullable Object> replacement) {
    FieldSearch search = new FieldSearch(packages, replacement);
    search.visit(root);
    return search.replacedAny;
  }

  /** Returns null for a static field, and for one that its module keeps closed. */
  static @Nullable Object read(Field field, Object holder) {
    return !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()
        ? ReflectionUtils.getField(field, holder)
        : null;
  }

  private void visit(Object holder) {
    if (!seen.add(holder)) {
      return;
    }
    for (Class<?> type = holder.getClass(); type != null; type = type.getSuperclass()) {
      if (packages.stream().anyMatch(type.getName()::startsWith)) {
        fieldsOf(type).forEach(field -> visit(field, holder));
      }
    }
  }

  private void visit(Field field, Object holder) {
    Object value = read(field, holder);
    Object other = value == null ? null : replacement.apply(field, value);
    if (other != null) {
      ReflectionUtils.setField(field, holder, other);
      replacedAny = true;
    } else if (value != null) {
      visit(value);
    }
  }

  static List<Field> fieldsOf(Class<?> type) {
    try {
      return List.of(type.getDeclaredFields());
    } catch (NoClassDefFoundError optionalDependencyMissing) {
      return List.of();
    }
  }
}
