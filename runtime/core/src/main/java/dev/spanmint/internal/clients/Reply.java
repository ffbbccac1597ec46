package dev.spanmint.internal.clients;

import java.util.Set;

/** Reads one reply in a provider's format onto a span. It is called by one thread at a time. */
public interface Reply {
  /** Returns the members of a whole reply that {@link #whole} has no use for. */
  Set<String> unused();

  /** Takes a reply that was not streamed. */
  void whole(Tree reply);

  /** Takes the next event of a streamed reply. */
  void event(Tree event);

  /** Tells whether the model has said why it stopped. */
  boolean isComplete();

  /** Puts what was gathered on the span, which is about to end. */
  void record();
}
