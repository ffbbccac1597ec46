package dev.spanmint.generated;

import dev.spanmint.internal.facade.FacadeClass;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.Stream;

/** Finds the classes that open a method's span themselves, so that no other opens a second. */
final class Tracers {
  private static final String MARKER = "traces$";

  private Tracers() {}

  /** Whether the type, or another between it and the owner, traces an override of the method. */
  static boolean anyBelow(Class<?> owner, Class<?> type, String signature) {
    return FacadeClass.supertypes(type).stream()
        .filter(each -> each != owner && owner.isAssignableFrom(each))
        .anyMatch(each -> marks(each, signature) || wraps(each, signature));
  }

  /** Whether the Kotlin plugin has traced the type's implementation of the method. */
  static boolean isInPlace(Class<?> type, String signature) {
    return FacadeClass.supertypes(type).stream().anyMatch(each -> marks(each, signature));
  }

  /** Whether the plugin has traced a function of the type, the owner, or another between them. */
  static boolean anyInPlace(Class<?> owner, Class<?> type) {
    return FacadeClass.supertypes(type).stream()
        .anyMatch(each -> owner.isAssignableFrom(each) && hasMarker(each, MARKER));
  }

  /** The plugin leaves an empty method for each signature that a traced function implements. */
  private static boolean marks(Class<?> type, String signature) {
    return hasMarker(type, MARKER + Integer.toHexString(signature.hashCode()) + "$");
  }

  private static boolean hasMarker(Class<?> type, String marker) {
    try {
      Stream<Class<?>> defaults =
          type.isInterface()
              ? Arrays.stream(type.getDeclaredClasses())
                  .filter(nested -> nested.getName().endsWith("$DefaultImpls"))
              : Stream.empty();
      return Stream.concat(Stream.of(type), defaults)
          .flatMap(Tracers::methods)
          .anyMatch(method -> method.getName().startsWith(marker));
    } catch (LinkageError unreadable) {
      return false;
    }
  }

  /** Only some generated subclasses are {@link Traced}, but all hold their helpers alike. */
  private static boolean wraps(Class<?> type, String signature) {
    try {
      return type.getSimpleName().startsWith("Traced")
          && Arrays.stream(type.getDeclaredFields())
              .anyMatch(
                  field ->
                      field.getName().equals("spans")
                          && field.getType().getName().endsWith("Spans"))
          && methods(type).anyMatch(method -> Declarations.mayDeclare(method, signature));
    } catch (LinkageError unreadable) {
      return false;
    }
  }

  private static Stream<Method> methods(Class<?> type) {
    return Arrays.stream(type.getDeclaredMethods());
  }
}
