package dev.spanmint.reactor;

import io.micrometer.context.ContextSnapshot;
import io.micrometer.context.ContextSnapshotFactory;
import io.opentelemetry.context.Context;
import reactor.util.context.ContextView;

/** Finds the span of a WebFlux request, which is in the Reactor context and on no thread. */
final class Observations {
  private static final String KEY = "micrometer.observation";
  private static final ContextSnapshotFactory SNAPSHOTS = ContextSnapshotFactory.builder().build();

  private Observations() {}

  /** Returns the context of the subscriber's observation, or else the current one. */
  static Context contextOf(ContextView subscriber) {
    if (!subscriber.hasKey(KEY)) {
      return Context.current();
    }
    try (ContextSnapshot.Scope observation = SNAPSHOTS.setThreadLocalsFrom(subscriber, KEY)) {
      return Context.current();
    }
  }
}
