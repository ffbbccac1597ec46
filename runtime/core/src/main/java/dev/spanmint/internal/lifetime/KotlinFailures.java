package dev.spanmint.internal.lifetime;

import org.jspecify.annotations.Nullable;

/** Reads Kotlin's {@code Result}, on which this module cannot depend. */
final class KotlinFailures {
  private KotlinFailures() {}

  /** Returns the exception of a failed {@code Result}, and null for any other value. */
  static @Nullable Throwable in(@Nullable Object value) throws ReflectiveOperationException {
    if (value == null || !value.getClass().getName().equals("kotlin.Result")) {
      return null;
    }
    // Both members are part of the standard library's binary interface.
    Object held = value.getClass().getMethod("unbox-impl").invoke(value);
    return held != null && held.getClass().getName().equals("kotlin.Result$Failure")
        ? (Throwable) held.getClass().getField("exception").get(held)
        : null;
  }
}
