package dev.spanmint.generated;

import org.jspecify.annotations.Nullable;

/**
 * Tells a function that is traced in place that the decorator about to call it has the span. The
 * context cannot say so, since a cold result has no span yet.
 */
final class Handover {
  private static final ThreadLocal<@Nullable String> CALLED = new ThreadLocal<>();

  /** Spares programs without such a decorator the look-up. A thread needs only its own write. */
  private static boolean isUsed;

  private Handover() {}

  static void offer(String function) {
    if (!isUsed) {
      isUsed = true;
    }
    CALLED.set(function);
  }

  static boolean take(String function) {
    if (!isUsed || !function.equals(CALLED.get())) {
      return false;
    }
    CALLED.set(null);
    return true;
  }
}
