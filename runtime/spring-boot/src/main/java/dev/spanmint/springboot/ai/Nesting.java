package dev.spanmint.springboot.ai;

import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationView;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import org.jspecify.annotations.Nullable;

/**
 * Where one of Spring AI's observations lies among the spans. In a stream, observations find their
 * parents through Reactor's context, whatever is on the thread, so each keeps its own context.
 *
 * @param typed null if its span is Micrometer's usual one
 */
record Nesting(
    Observation.ContextView observation, Context parent, Context own, @Nullable Observed<?> typed) {
  private static final ContextKey<Observation.ContextView> INNERMOST =
      ContextKey.named("spanmint-spring-ai");

  static Nesting record(
      Observation.Context observation, Context parent, Context own, @Nullable Observed<?> typed) {
    Nesting nesting = new Nesting(observation, parent, own.with(INNERMOST, observation), typed);
    observation.put(Nesting.class, nesting);
    return nesting;
  }

  /** Returns that of the observation's parent, if the parent is Spring AI's. */
  static @Nullable Nesting around(Observation.ContextView observation) {
    ObservationView parent = observation.getParentObservation();
    return parent == null ? null : parent.getContextView().get(Nesting.class);
  }

  /** Returns that of the innermost observation that this thread is in. */
  static @Nullable Nesting current() {
    Observation.ContextView innermost = Context.current().get(INNERMOST);
    return innermost == null ? null : innermost.get(Nesting.class);
  }

  @SuppressWarnings("ReferenceEquality")
  static boolean isCurrent(Observation.ContextView observation) {
    return Context.current().get(INNERMOST) == observation;
  }

  /** Returns the context in which an observation directly inside this one starts. */
  Context openChild() {
    // Spring AI 1 runs a stream's tools and further rounds inside the first round's observation.
    if (typed != null && typed.withdraw() && typed instanceof ModelObservation) {
      return parent;
    }
    return isCurrent(observation) ? Context.current() : own;
  }
}
