package dev.spanmint.internal.span;

import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import org.jspecify.annotations.Nullable;

/**
 * A scope whose closing also ends any that was left open inside it. OpenTelemetry would ignore the
 * close, and a pooled thread would keep a user's id for good. It must be closed in a {@code try}
 * block, so on its own thread and in order.
 */
@SuppressWarnings("MustBeClosedChecker")
public final class GuardedScope implements Scope {
  private final Scope scope;

  /** Not always the context that was given: the Java agent wraps it. Null once closed. */
  private @Nullable Context entered;

  private GuardedScope(@Nullable Context context) {
    // Micrometer tells its listeners of each context that is entered, even the current one.
    scope = context == null || context == Context.current() ? Scope.noop() : context.makeCurrent();
    entered = context == null ? null : Context.current();
  }

  /** Null enters nothing. Returning one class either way lets the JIT compiler not allocate it. */
  public static Scope enter(@Nullable Context context) {
    return new GuardedScope(context);
  }

  @Override
  public void close() {
    close(scope, entered);
    entered = null;
  }

  /** Closes a scope that had this context current when it was opened. */
  public static void close(Scope scope, @Nullable Context entered) {
    if (entered != null && entered != Context.current()) {
      // Closing the outer scope undoes this one too.
      Scope unused = entered.makeCurrent();
    }
    scope.close();
  }
}
