package dev.spanmint.langchain4j;

import dev.spanmint.AgentSpan;
import dev.spanmint.InvocationSpan;
import dev.spanmint.Spanmint;
import dev.spanmint.spi.Scopes;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import io.opentelemetry.context.Scope;
import java.lang.ref.WeakReference;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One invocation in an agentic system, which is current on its thread from the listener's first
 * event to its last. It names no class of the agentic module, since every service looks for one.
 */
final class AgentTurn {
  private static final ContextKey<AgentTurn> KEY = ContextKey.named("spanmint-agent-turn");

  final Spanmint spanmint;

  final String agentId;

  /** Whether it is a service that was called outside any system. */
  final boolean isAlone;

  final boolean isLeaf;

  /** Null if the agent's service or its annotation opens the span. */
  @Nullable InvocationSpan<?> span;

  /** Weak, since the contexts that are kept for a run's scope lead back to this. */
  private final WeakReference<Object> run;

  private final Thread thread = Thread.currentThread();
  private Scope scope = Scope.noop();
  private @Nullable Class<?> service;
  private @Nullable Supplier<AgentSpan.Builder> agent;

  AgentTurn(Spanmint spanmint, Object run, String agentId, boolean isAlone, boolean isLeaf) {
    this.spanmint = spanmint;
    this.run = new WeakReference<>(run);
    this.agentId = agentId;
    this.isAlone = isAlone;
    this.isLeaf = isLeaf;
  }

  /** Returns the innermost turn that this thread has entered. */
  static @Nullable AgentTurn current() {
    AgentTurn turn = Context.current().get(KEY);
    return turn != null && turn.thread.equals(Thread.currentThread()) ? turn : null;
  }

  /** Returns the turn that has left its span to this service. */
  static @Nullable AgentTurn awaiting(Class<?> service) {
    AgentTurn turn = current();
    return turn != null && service.equals(turn.service) ? turn : null;
  }

  boolean isIn(Object run) {
    return run.equals(this.run.get());
  }

  /** Leaves the span to the agent's service, which also sees its tools, retrieval and stream. */
  void leaveTo(Class<?> service, Supplier<AgentSpan.Builder> agent) {
    this.service = service;
    this.agent = agent;
  }

  Supplier<AgentSpan.Builder> take() {
    service = null;
    return Objects.requireNonNull(agent);
  }

  @SuppressWarnings("MustBeClosedChecker") // The turn's last event closes it.
  void enter(Context context) {
    scope = Scopes.enter(context.with(KEY, this));
  }

  void leave() {
    scope.close();
    scope = Scope.noop();
  }

  /** Leaves a turn that has to wait for someone. */
  void suspend() {
    leave();
    if (span != null) {
      span.cancel();
    }
  }
}
