package dev.spanmint.langchain4j;

import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import org.jspecify.annotations.Nullable;

/**
 * Makes a stream's span current around each tool that runs on the thread that read the response.
 * That thread is told next of either the tool's result or its failure, so the scope cannot leak.
 * Tools on other threads get their context from {@link ContextCarrier}.
 */
final class SequentialTools {
  private final Context context;
  private volatile @Nullable Thread reader;
  private @Nullable Scope scope;

  SequentialTools(Context context) {
    this.context = context;
  }

  void responseRead() {
    reader = Thread.currentThread();
  }

  @SuppressWarnings("MustBeClosedChecker") // leave closes it.
  void enter() {
    if (Thread.currentThread().equals(reader)) {
      scope = context.makeCurrent();
    }
  }

  void leave() {
    if (Thread.currentThread().equals(reader) && scope != null) {
      scope.close();
      scope = null;
    }
  }
}
