package dev.spanmint.langchain4j;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reaches what LangChain4j keeps to itself. A field that a release lacks reads as empty. */
final class PrivateFields {
  /** From this release, the JDK prints a warning when a final field is set. */
  private static final int JDK_THAT_GUARDS_FINAL = 26;

  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
              .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
              .filter(field -> !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible())
              .toList();
        }
      };

  private PrivateFields() {}

  static Stream<Field> of(Object owner) {
    return FIELDS.get(owner.getClass()).stream();
  }

  static Optional<Field> named(Object owner, String name) {
    return of(owner).filter(field -> field.getName().equals(name)).findFirst();
  }

  static @Nullable Object get(Object owner, String name) {
    return named(owner, name).map(field -> get(owner, field)).orElse(null);
  }

  static @Nullable Object get(Object owner, Field field) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Tells whether the field could be set without a word from the JDK. */
  static boolean set(Object owner, Field field, @Nullable Object value) {
    if (Modifier.isFinal(field.getModifiers())
        && Runtime.version().feature() >= JDK_THAT_GUARDS_FINAL) {
      return false;
    }
    try {
      field.set(owner, value);
      return true;
    } catch (IllegalAccessException ofARecord) {
      return false;
    }
  }

  /** An empty field stays empty. */
  @SuppressWarnings("unchecked")
  static <T> void wrap(Object owner, String name, UnaryOperator<T> wrapper) {
    Field field = named(owner, name).orElse(null);
    Object value = field == null ? null : get(owner, field);
    if (field != null && value != null) {
      set(owner, field, wrapper.apply((T) value));
    }
  }
}
