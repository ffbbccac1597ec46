package dev.spanmint.springboot;

import dev.spanmint.Spanmint;
import java.lang.reflect.Constructor;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.util.ClassUtils;

/** Finds the {@code TracedFoo} that the processor generates for a {@code Foo}. */
final class Wrappers {
  private Wrappers() {}

  static String simpleNameFor(Class<?> type) {
    return "Traced" + flatName(type);
  }

  static Optional<Class<?>> of(Class<?> type) {
    try {
      Class<?> wrapper = ClassUtils.forName(nameFor(type), type.getClassLoader());
      return type.isAssignableFrom(wrapper) ? Optional.of(wrapper) : Optional.empty();
    } catch (ClassNotFoundException notGenerated) {
      return Optional.empty();
    }
  }

  /** Returns the wrapper's constructor that repeats this one. */
  static Optional<Constructor<?>> repeating(Constructor<?> original) {
    Class<?>[] parameters =
        Stream.concat(Stream.of(Spanmint.class), Stream.of(original.getParameterTypes()))
            .toArray(Class<?>[]::new);
    return of(original.getDeclaringClass())
        .flatMap(
            wrapper -> {
              try {
                return Optional.of(wrapper.getDeclaredConstructor(parameters));
              } catch (NoSuchMethodException notRepeated) {
                return Optional.empty();
              }
            });
  }

  /** Tells whether a class is a wrapper, or extends one. */
  static boolean isWrapper(Class<?> type) {
    Class<?> parent = type.getSuperclass();
    return parent != null
        && (Stream.concat(Stream.of(parent), Stream.of(type.getInterfaces()))
                .anyMatch(origin -> nameFor(origin).equals(type.getName()))
            || isWrapper(parent));
  }

  private static String nameFor(Class<?> type) {
    String packageName = type.getPackageName();
    return (packageName.isEmpty() ? "" : packageName + ".") + simpleNameFor(type);
  }

  private static String flatName(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    return (outer == null ? "" : flatName(outer) + "_") + type.getSimpleName();
  }
}
