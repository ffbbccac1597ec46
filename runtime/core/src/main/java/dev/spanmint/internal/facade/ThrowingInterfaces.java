package dev.spanmint.internal.facade;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Lets a JDK proxy throw what its target throws. A proxy wraps each checked exception that its
 * interface does not declare, and Kotlin, in which clients and handlers are written, declares none.
 * So the proxy is given a subinterface that repeats every method with {@code throws Throwable}. The
 * JVM allows that and javac does not, which is why the class file is written here.
 */
final class ThrowingInterfaces {
  private static final String SUFFIX = "$$Throwing";

  private static final ClassValue<Map<Method, Method>> ORIGINALS =
      new ClassValue<>() {
        @Override
        protected Map<Method, Method> computeValue(Class<?> ours) {
          return new ConcurrentHashMap<>();
        }
      };

  private ThrowingInterfaces() {}

  /**
   * Returns the subinterface, or the interface itself if its package is closed, as the JDK's are.
   */
  static Class<?> of(Class<?> type) {
    if (isOurs(type)) {
      return type;
    }
    try {
      MethodHandles.Lookup inside = lookupIn(type);
      try {
        return inside.defineClass(classFile(type));
      } catch (LinkageError definedBefore) {
        return inside.findClass(type.getName() + SUFFIX);
      }
    } catch (ReflectiveOperationException | SecurityException closed) {
      return type;
    }
  }

  /** Returns the method that this one repeats, which is the one that a target implements. */
  static Method original(Method method) throws NoSuchMethodException {
    Class<?> owner = method.getDeclaringClass();
    if (!isOurs(owner)) {
      return method;
    }
    Map<Method, Method> known = ORIGINALS.get(owner);
    Method original = known.get(method);
    if (original == null) {
      original = owner.getInterfaces()[0].getMethod(method.getName(), method.getParameterTypes());
      known.put(method, original);
    }
    return original;
  }

  private static MethodHandles.Lookup lookupIn(Class<?> type) throws IllegalAccessException {
    ThrowingInterfaces.class.getModule().addReads(type.getModule());
    return MethodHandles.privateLookupIn(type, MethodHandles.lookup());
  }

  private static boolean isOurs(Class<?> type) {
    return type.getName().endsWith(SUFFIX);
  }

  private static byte[] classFile(Class<?> parent) {
    int access = (parent.getModifiers() & Modifier.PUBLIC) | Modifier.INTERFACE | Modifier.ABSTRACT;
    ClassFile file =
        new ClassFile(access, parent.getName() + SUFFIX, Object.class, List.of(parent));
    Set<String> written = new HashSet<>();
    for (Method method : parent.getMethods()) {
      if (!Modifier.isStatic(method.getModifiers()) && written.add(ClassFile.keyOf(method))) {
        file.addThrowing(method);
      }
    }
    return file.bytes();
  }
}
