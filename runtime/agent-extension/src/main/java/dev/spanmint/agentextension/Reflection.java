package dev.spanmint.agentextension;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Reads the application's objects, whose classes an extension cannot see. */
final class Reflection {
  private Reflection() {}

  static @Nullable Object get(Object target, String getter) throws ReflectiveOperationException {
    Method method = target.getClass().getDeclaredMethod(getter);
    method.setAccessible(true);
    return method.invoke(target);
  }
}
