package dev.spanmint.reactor;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import org.jspecify.annotations.Nullable;
import reactor.core.CoreSubscriber;
import reactor.core.Scannable;
import reactor.core.scheduler.Schedulers;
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
  static final String KEY = "dev.spanmint.context";

  private static final ContextKey<Boolean> IN_SUBSCRIPTION = ContextKey.named("spanmint-reactor");
  private static final int MAX_OPERATORS = 10_000;

  private static final boolean HAS_MICROMETER = registerWithMicrometer();

  static {
    Schedulers.onScheduleHook(KEY, Propagation::inItsSpan);
  }

  private Propagation() {}

  private static boolean registerWithMicrometer() {
    try {
      SubscriptionAccessor.register();
      return true;
    } catch (NoClassDefFoundError optionalLibraryMissing) {
      return false;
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
    if (reactorContext.hasKey(KEY)) {
      return reactorContext.get(KEY);
    }
    return HAS_MICROMETER && !Span.current().getSpanContext().isValid()
        ? Observations.contextOf(reactorContext)
        : Context.current();
  }

  /** As {@link #contextOf}, but a subscriber that serves several subscriptions gets none's. */
  static Context contextForSignalsTo(CoreSubscriber<?> subscriber) {
    if (!subscriber.currentContext().hasKey(KEY)) {
      return Context.current();
    }
    return subscriptionFedBy(subscriber) != null ? contextOf(subscriber) : Context.root();
  }

  private static Runnable inItsSpan(Runnable task) {
    Context context = null;
    if (task instanceof Scannable) {
      SpanSubscriber<?> subscription = subscriptionFedBy(task);
      context = subscription == null ? null : subscription.inside();
    } else if (task.getClass().getName().startsWith("reactor.core.publisher.FluxSubscribeOn$")) {
      // A request on its way upstream. It names no subscriber, but comes from one.
      context = current();
    }
    return context == null ? task : context.wrap(task);
  }

  /** Follows the operators downstream. The way ends at one that shares its source. */
  private static @Nullable SpanSubscriber<?> subscriptionFedBy(Object operator) {
    Object next = operator;
    for (int i = 0; i < MAX_OPERATORS && next instanceof Scannable scannable; i++) {
      if (next instanceof SpanSubscriber<?> subscription) {
        return subscription;
      }
      next = scannable.scanUnsafe(Scannable.Attr.ACTUAL);
    }
    return null;
  }
}
