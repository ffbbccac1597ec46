package dev.spanmint.spi;

import static java.util.stream.Collectors.joining;

import dev.spanmint.internal.foreign.Place;
import dev.spanmint.internal.span.GuardedScope;
import dev.spanmint.internal.span.LiveSpan;
import dev.spanmint.internal.span.Propagation;
import dev.spanmint.internal.span.Spans;
import dev.spanmint.internal.span.Turn;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a context current around code that is not ours. Close each scope in a {@code try} block.
 */
public final class Scopes {
  /**
   * The key under which a library's own context, such as Reactor's, holds ours. Applications in one
   * container may share that library, so each class loader has its own.
   */
  public static final String CARRIER_KEY =
      "dev.spanmint.context." + System.identityHashCode(Scopes.class);

  /** The baggage entry in which ids cross to another service, if they are propagated. */
  public static final String IDS_BAGGAGE_KEY = Propagation.BAGGAGE_KEY;

  private Scopes() {}

  /** As {@link Context#makeCurrent}, but closing also ends any scope that was left open inside. */
  public static Scope enter(Context context) {
    return GuardedScope.enter(context);
  }

  /** As {@link Context#wrap(Runnable)}, with {@link #enter}. */
  public static Runnable wrap(Context context, Runnable task) {
    return () -> {
      try (Scope current = enter(context)) {
        task.run();
      }
    };
  }

  /**
   * Enters a subscriber's context to hand it a signal, if the thread is in another span or turn.
   */
  public static Scope deliveringTo(Context subscriber) {
    return Place.of(subscriber).isAt(Place.of(Context.current()))
        ? Scope.noop()
        : enter(subscriber);
  }

  /**
   * Returns the context in which someone subscribed, as far as it still holds. Once its span has
   * ended, the subscriber may be a listener that serves everyone. It then keeps only its refusals
   * to capture, unless the thread is in the same turn.
   */
  public static Context whileOpen(Context subscribedIn) {
    LiveSpan span = Spans.in(subscribedIn);
    if (span == null || !Spans.hasEnded(span)) {
      return subscribedIn;
    }
    Turn turn = Turn.latestIn(subscribedIn);
    return turn.equals(Turn.latestIn(Context.current())) ? Context.current() : turn.refusalsAlone();
  }

  /**
   * Returns the value of a context's {@link #IDS_BAGGAGE_KEY}, even while a model call hides it.
   */
  public static @Nullable String idsIn(Context context) {
    return Propagation.idsIn(context);
  }

  /** Keeps the ids out of a request to a model's provider for which no model span is current. */
  @SuppressWarnings("MustBeClosedChecker")
  public static Scope enterWithoutIds() {
    Context current = Context.current();
    return Propagation.hasIds(current) ? withoutIds(current).makeCurrent() : Scope.noop();
  }

  /** Returns a context with no ids in its baggage. One that has none is returned as it is. */
  public static Context withoutIds(Context context) {
    return Propagation.withoutIds(context);
  }

  /** Returns a W3C {@code baggage} header without the ids, or null if it has nothing else. */
  public static @Nullable String withoutIds(String header) {
    String rest =
        Stream.of(header.split(","))
            .filter(entry -> !entry.split("=", 2)[0].strip().equals(IDS_BAGGAGE_KEY))
            .collect(joining(","));
    return rest.isEmpty() ? null : rest;
  }

  /**
   * Mends a context whose baggage a bridge has copied or received, so that a model call in it can
   * hide the ids. One with no ids is returned as it is.
   *
   * @param outer what was current before, in which a model call may be open
   */
  public static Context guardingIds(Context context, Context outer) {
    return Propagation.regated(context, outer);
  }
}
