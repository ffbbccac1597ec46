package dev.spanmint;

import java.lang.ref.Cleaner;

/** Ends the spans of work that was dropped unfinished. Its thread starts on first use. */
final class Abandonment {
  private static final Cleaner CLEANER = Cleaner.create();

  private Abandonment() {}

  /** Runs the action, which must not refer to the work, once the work is unreachable. */
  static Cleaner.Cleanable watch(Object work, Runnable action) {
    return CLEANER.register(work, action);
  }
}
