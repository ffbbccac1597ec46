package dev.spanmint.internal.content;

import dev.spanmint.content.Fields;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shows a Kotlin data class as a generated encoder does: the constructor's properties, without
 * those that have {@code @Redact}, are private or are of a value class. A class is looked at once.
 */
final class DataClasses {
  /** Getters by property, or none for a class that stays closed. */
  private static final ClassValue<Optional<Map<String, MethodHandle>>> SHOWN =
      new ClassValue<>() {
        @Override
        protected Optional<Map<String, MethodHandle>> computeValue(Class<?> type) {
          try {
            return Components.isDataClass(type) ? shown(type) : Optional.empty();
          } catch (RuntimeException | LinkageError unreadable) {
            return Optional.empty();
          }
        }
      };

  private DataClasses() {}

  /** Returns null for anything but a data class that can be read. */
  static @Nullable Fields fields(Object value) {
    Map<String, MethodHandle> getters = SHOWN.get(value.getClass()).orElse(null);
    if (getters == null) {
      return null;
    }
    Fields.Builder fields = Fields.builder();
    try {
      for (Map.Entry<String, MethodHandle> getter : getters.entrySet()) {
        fields.add(getter.getKey(), (Object) getter.getValue().invokeExact(value));
      }
    } catch (Throwable unreadable) {
      return null;
    }
    return fields.build();
  }

  private static Optional<Map<String, MethodHandle>> shown(Class<?> type) {
    List<Method> methods = List.of(type.getDeclaredMethods());
    // The constructor's properties are the first fields, in its order.
    List<Field> properties =
        Arrays.stream(type.getDeclaredFields())
            .filter(field -> !Modifier.isStatic(field.getModifiers()) && !field.isSynthetic())
            .limit(methods.stream().filter(DataClasses::isComponent).count())
            .toList();
    List<Constructor<?>> marked =
        Arrays.stream(type.getDeclaredConstructors())
            .filter(each -> Arrays.stream(each.getParameters()).anyMatch(Components::isMarked))
            .toList();
    // A mark on a secondary constructor could mean any property.
    if (methods.stream().noneMatch(method -> plainName(method).equals("copy"))
        || !marked.stream().allMatch(constructor -> isPrimary(constructor, properties))
        || !properties.stream().allMatch(Field::trySetAccessible)) {
      return Optional.empty();
    }
    List<String> markedGetters = markedGetters(type).toList();
    // So could one on a getter that @JvmName has renamed.
    if (!markedGetters.stream().allMatch(getter -> readsAny(getter, type))) {
      return Optional.empty();
    }
    Map<String, MethodHandle> shown = new LinkedHashMap<>();
    for (int i = 0; i < properties.size(); i++) {
      int position = i;
      Field field = properties.get(i);
      boolean redacted =
          Components.isMarked(field)
              || marked.stream().anyMatch(it -> Components.isMarked(it.getParameters()[position]))
              || markedGetters.stream().anyMatch(getter -> reads(getter, field.getName()));
      if (!redacted && methods.stream().anyMatch(method -> exposes(method, position))) {
        shown.put(field.getName(), Components.getter(field));
      }
    }
    return Optional.of(shown);
  }

  private static boolean isComponent(Method method) {
    return !method.isBridge() && plainName(method).matches("component\\d+");
  }

  /** Kotlin puts a dash in the name of what returns a value class. */
  private static boolean exposes(Method method, int position) {
    return plainName(method).equals("component" + (position + 1))
        && Modifier.isPublic(method.getModifiers())
        && !method.getName().contains("-");
  }

  /** With a value class among its parameters, it has a synthetic twin that takes one more. */
  private static boolean isPrimary(Constructor<?> constructor, List<Field> properties) {
    return Arrays.stream(constructor.getParameters())
        .<Class<?>>map(Parameter::getType)
        .filter(type -> !type.getName().equals("kotlin.jvm.internal.DefaultConstructorMarker"))
        .toList()
        .equals(properties.stream().<Class<?>>map(Field::getType).toList());
  }

  private static Stream<String> markedGetters(Class<?> type) {
    Stream<Class<?>> supertypes =
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()));
    return Stream.concat(
        Arrays.stream(type.getDeclaredMethods())
            .filter(method -> method.getParameterCount() == 0 && Components.isMarked(method))
            .map(DataClasses::plainName),
        supertypes.flatMap(DataClasses::markedGetters));
  }

  private static boolean readsAny(String getter, Class<?> type) {
    return Arrays.stream(type.getDeclaredFields()).anyMatch(it -> reads(getter, it.getName()));
  }

  private static boolean reads(String getter, String property) {
    return getter.equals(property) || getter.equalsIgnoreCase("get" + property);
  }

  /** Without the suffix for {@code internal} or for a value class. */
  private static String plainName(Method method) {
    return method.getName().split("[-$]", 2)[0];
  }
}
