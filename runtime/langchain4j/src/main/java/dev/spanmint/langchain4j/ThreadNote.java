package dev.spanmint.langchain4j;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * A value for code that runs next on this thread, and to which LangChain4j passes nothing of ours.
 * It is held weakly, so that a pooled thread keeps neither a span nor a class of ours.
 */
final class ThreadNote<T> {
  @SuppressWarnings("ThreadLocalUsage") // Each note is in a static field.
  private final ThreadLocal<WeakReference<T>> note = new ThreadLocal<>();

  void leave(T value) {
    note.set(new WeakReference<>(value));
  }

  @Nullable T take() {
    WeakReference<T> left = note.get();
    note.remove();
    return left == null ? null : left.get();
  }
}
