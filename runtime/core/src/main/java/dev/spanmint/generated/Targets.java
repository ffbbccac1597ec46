package dev.spanmint.generated;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.LinkedHashSet;
import java.util.Set;

/** Finds the classes that a delegate's calls may reach, whose {@code @Redact} holds too. */
final class Targets {
  private Targets() {}

  /** Its own class, and those behind a proxy of Spring's. */
  static Set<Class<?>> of(Object delegate) throws ReflectiveOperationException {
    Class<?> type = delegate.getClass();
    Set<Class<?>> found = new LinkedHashSet<>(Set.of(type));
    for (Method getter : Spring.targetGetters(type)) {
      if (getter.invoke(delegate) instanceof Class<?> target) {
        found.add(target);
      }
    }
    return found;
  }

  /** The classes of what a lambda or a method reference has captured. */
  static Set<Class<?>> capturedBy(Object delegate) throws ReflectiveOperationException {
    Class<?> type = delegate.getClass();
    Set<Class<?>> found = new LinkedHashSet<>();
    // A lambda's fields are final, so they cannot lead back to it through lambdas alone.
    if (type.isHidden() && type.isSynthetic()) {
      for (Field field : type.getDeclaredFields()) {
        Object captured = field.trySetAccessible() ? field.get(delegate) : null;
        if (captured != null && captured != delegate) {
          Facade facade = Facade.behind(captured);
          Object target = facade != null ? facade.implementation : captured;
          found.addAll(of(target));
          found.addAll(capturedBy(target));
        }
      }
    }
    return found;
  }
}
