package dev.spanmint.langchain4j;

import dev.langchain4j.exception.ToolExecutionException;
import dev.langchain4j.guardrail.GuardrailException;
import dev.spanmint.TypedSpan;
import dev.spanmint.spi.Scopes;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one step of a service's call in its span: a tool, a retrieval or a guardrail. */
final class Steps {
  private Steps() {}

  /** Puts a step's outcome on its span, which is about to end. */
  @FunctionalInterface
  interface Reader<T> {
    void accept(@Nullable T result, @Nullable Throwable failure);
  }

  static <T> T now(TypedSpan<?> span, Supplier<T> work, Reader<T> reader) {
    T result = inside(span, work, reader);
    end(span, reader, result, null);
    return result;
  }

  /** What the service does next, it does in the parent's context, whichever thread that is on. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback only completes the other future.
  static <T> CompletableFuture<T> later(
      TypedSpan<?> span, Context parent, Supplier<CompletableFuture<T>> work, Reader<T> reader) {
    CompletableFuture<T> source = inside(span, work, reader);
    if (source == null) {
      end(span, reader, null, null);
      return source;
    }
    CompletableFuture<T> relay = new CompletableFuture<>();
    source.whenComplete(
        (result, failure) -> {
          end(span, reader, result, failure);
          try (Scope current = Scopes.enter(parent)) {
            if (failure == null) {
              relay.complete(result);
            } else {
              relay.completeExceptionally(failure);
            }
          }
        });
    onCancel(relay, () -> source.cancel(true));
    return relay;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The future's own outcome is the caller's.
  static void onCancel(CompletableFuture<?> future, Runnable action) {
    future.whenComplete(
        (result, failure) -> {
          if (future.isCancelled()) {
            action.run();
          }
        });
  }

  private static <R> R inside(TypedSpan<?> span, Supplier<R> work, Reader<?> reader) {
    try (Scope current = Scopes.enter(span.context())) {
      return work.get();
    } catch (Throwable failure) {
      end(span, reader, null, failure);
      throw failure;
    }
  }

  private static <T> void end(
      TypedSpan<?> span, Reader<T> reader, @Nullable T result, @Nullable Throwable failure) {
    Throwable cause = failure == null ? null : unwrapped(failure);
    Faults.quietly(() -> reader.accept(result, failure));
    if (cause == null) {
      span.end();
    } else {
      span.fail(cause);
    }
  }

  /** Returns what the program's own code threw. */
  static Throwable unwrapped(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null
        && (cause instanceof CompletionException
            || cause instanceof InvocationTargetException
            || cause instanceof ToolExecutionException
            || cause instanceof GuardrailException)) {
      cause = cause.getCause();
    }
    return cause;
  }
}
