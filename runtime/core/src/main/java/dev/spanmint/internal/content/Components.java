package dev.spanmint.internal.content;

import static java.lang.invoke.MethodType.methodType;

import dev.spanmint.annotations.Redact;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The components of records and Kotlin data classes, and which of them have {@code @Redact}. A
 * class is looked at once. Its fields are read, not its accessors, so none of the user's code runs.
 */
final class Components {
  /** Stands for a value that could not be read, as in a module that is not open. */
  static final Object UNREADABLE = new Object();

  /** Getters, by whether they are redacted. Only the JDK's types, which pin no class loader. */
  private static final ClassValue<Map<Boolean, List<MethodHandle>>> GETTERS =
      new ClassValue<>() {
        @Override
        protected Map<Boolean, List<MethodHandle>> computeValue(Class<?> type) {
          try {
            return type.isRecord() || isDataClass(type) ? getters(type) : Map.of();
          } catch (RuntimeException | LinkageError unreadable) {
            return Map.of(true, List.of(constant(UNREADABLE)), false, List.of());
          }
        }
      };

  private Components() {}

  /** Whether the value is nothing but its components. */
  static boolean makeUp(Object value) {
    return !GETTERS.get(value.getClass()).isEmpty();
  }

  static boolean anyRedacted(Object value) {
    return !getters(value, true).isEmpty();
  }

  /** The values of the components that have {@code @Redact}, or of those that do not. */
  static List<@Nullable Object> of(Object value, boolean redacted) {
    List<@Nullable Object> values = new ArrayList<>();
    for (MethodHandle getter : getters(value, redacted)) {
      try {
        values.add((Object) getter.invokeExact(value));
      } catch (Throwable unreadable) {
        values.add(UNREADABLE);
      }
    }
    return values;
  }

  private static List<MethodHandle> getters(Object value, boolean redacted) {
    return GETTERS.get(value.getClass()).getOrDefault(redacted, List.of());
  }

  private static Map<Boolean, List<MethodHandle>> getters(Class<?> type) {
    List<Field> fields =
        Arrays.stream(type.getDeclaredFields())
            .filter(field -> !Modifier.isStatic(field.getModifiers()))
            .toList();
    Set<String> marked = markedNames(type, fields);
    // A mark that names no field, as on a Kotlin constructor's parameter, could mean any of them.
    boolean all = !fields.stream().map(Field::getName).toList().containsAll(marked);
    return fields.stream()
        .collect(
            Collectors.partitioningBy(
                field -> all || marked.contains(field.getName()),
                Collectors.mapping(Components::getter, Collectors.toList())));
  }

  static boolean isDataClass(Class<?> type) {
    return Arrays.stream(type.getDeclaredAnnotations())
            .anyMatch(each -> each.annotationType().getName().equals("kotlin.Metadata"))
        && Arrays.stream(type.getDeclaredMethods())
            .anyMatch(method -> method.getName().startsWith("component1"));
  }

  /** The names of all that has {@code @Redact} and can stand for a component. */
  private static Set<String> markedNames(Class<?> type, List<Field> fields) {
    Set<String> names = new HashSet<>();
    fields.stream().filter(Components::isMarked).forEach(field -> names.add(field.getName()));
    Arrays.stream(type.getDeclaredMethods())
        .filter(method -> method.getParameterCount() == 0 && isMarked(method))
        .forEach(accessor -> names.add(accessor.getName()));
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      Arrays.stream(constructor.getParameters())
          .filter(Components::isMarked)
          .map(Parameter::getName)
          .forEach(names::add);
    }
    return names;
  }

  static boolean isMarked(AnnotatedElement element) {
    return element.isAnnotationPresent(Redact.class);
  }

  static MethodHandle getter(Field field) {
    try {
      field.trySetAccessible();
      return MethodHandles.lookup()
          .unreflectGetter(field)
          .asType(methodType(Object.class, Object.class));
    } catch (IllegalAccessException closed) {
      // Text and numbers have no redacted parts, so any value of unknown text can stand for them.
      boolean hasNoParts = field.getType().isPrimitive() || field.getType() == String.class;
      return constant(hasNoParts ? new Object() : UNREADABLE);
    }
  }

  private static MethodHandle constant(Object value) {
    return MethodHandles.dropArguments(
        MethodHandles.constant(Object.class, value), 0, Object.class);
  }
}
