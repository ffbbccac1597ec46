package dev.spanmint.langchain4j;

import dev.spanmint.AgentSpan;
import dev.spanmint.TypedSpan;
import dev.spanmint.spi.Adapter;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;

/**
 * Gives a call one agent span. If the program has put its own agent directly around a service's
 * call, the call claims that span. What the call does in turn then needs spans of its own.
 */
final class AgentClaims {
  private static final ContextKey<TypedSpan<?>> CLAIMED = ContextKey.named("spanmint-claimed");

  private AgentClaims() {}

  static boolean hasFreeAgent(Context context) {
    return Adapter.spanIn(context) instanceof AgentSpan agent
        && !agent.equals(context.get(CLAIMED));
  }

  /** Returns the context with its nearest span claimed. */
  static Context claim(Context context) {
    TypedSpan<?> span = Adapter.spanIn(context);
    return span == null ? context : context.with(CLAIMED, span);
  }
}
