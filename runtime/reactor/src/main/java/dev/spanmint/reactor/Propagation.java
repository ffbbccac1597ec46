package dev.spanmint.reactor;

import dev.spanmint.spi.Scopes;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import io.opentelemetry.context.Scope;
import org.jspecify.annotations.Nullable;
import reactor.core.CoreSubscriber;
import reactor.core.Scannable;
import reactor.util.context.ContextView;

/**
 * Carries a subscription's span to the work inside it, on whichever thread that runs.
 *
 * <p>Traced publishers find it in the Reactor context. Plain calls need it on their thread, so a
 * scheduler's task runs in the span of the subscription that it feeds. The scheduling thread's own
 * context would not do: with a hot or shared source, that may be another conversation's.
 */
final class Propagation {
  /** The Reactor context's key for the OpenTelemetry context of the nearest traced subscription. */
  static final String KEY = Scopes.CARRIER_KEY;

  private static final ContextKey<Boolean> IN_SUBSCRIPTION = ContextKey.named("spanmint-reactor");
  private static final int MAX_OPERATORS = 10_000;

  private Propagation() {}

  /**
   * Is initialised by the first traced subscription, which is after the application has started.
   */
  private static final class Micrometer {
    static final boolean PRESENT = register();

    private static boolean register() {
      try {
        SubscriptionAccessor.register();
        return true;
      } catch (NoClassDefFoundError optionalLibraryMissing) {
        return false;
      }
    }
  }

  static Context mark(Context context) {
    return context.with(IN_SUBSCRIPTION, true);
  }

  /** Returns the thread's context if it is inside a traced subscription. */
  static @Nullable Context current() {
    Context current = Context.current();
    return current.get(IN_SUBSCRIPTION) != null ? current : null;
  }

  /** Returns the context that a subscriber subscribes in. */
  static Context contextOf(CoreSubscriber<?> subscriber) {
    ContextView reactorContext = subscriber.currentContext();
    // Read first, since that registers the accessor even if this subscriber has no need of it.
    boolean hasMicrometer = Micrometer.PRESENT;
    if (reactorContext.hasKey(KEY)) {
      return reactorContext.get(KEY);
    }
    return hasMicrometer && !Span.current().getSpanContext().isValid()
        ? Observations.contextOf(reactorContext)
        : Context.current();
  }

  /** As {@link #contextOf}, but a subscriber that serves several subscriptions gets none's. */
  static Context contextForSignalsTo(CoreSubscriber<?> subscriber) {
    if (!subscriber.currentContext().hasKey(KEY)) {
      return Context.current();
    }
    return subscriberFedBy(subscriber) != null ? contextOf(subscriber) : Context.root();
  }

  static Runnable inItsSpan(Runnable task) {
    Object subscriber = task instanceof Scannable ? subscriberFedBy(task) : null;
    if (subscriber instanceof SpanSubscriber<?> traced) {
      return Scopes.wrap(traced.inside(), task);
    } else if (subscriber instanceof InOwnTurn<?> guarded) {
      return () -> deliver(guarded.context(), task);
    } else if (task.getClass().getName().startsWith("reactor.core.publisher.FluxSubscribeOn$")
        && !(task instanceof Scannable)) {
      // A request on its way upstream. It names no subscriber, but comes from one.
      Context requesting = Context.current();
      return () -> deliver(requesting, task);
    }
    return task;
  }

  private static void deliver(Context subscribers, Runnable task) {
    try (Scope turn = Scopes.deliveringTo(subscribers)) {
      task.run();
    }
  }

  /**
   * Follows the operators downstream to one of ours. The way ends at one that shares its source.
   */
  private static @Nullable Object subscriberFedBy(Object operator) {
    Object next = operator;
    for (int i = 0; i < MAX_OPERATORS && next instanceof Scannable scannable; i++) {
      if (next instanceof SpanSubscriber || next instanceof InOwnTurn) {
        return next;
      }
      next = scannable.scanUnsafe(Scannable.Attr.ACTUAL);
    }
    return null;
  }
}
