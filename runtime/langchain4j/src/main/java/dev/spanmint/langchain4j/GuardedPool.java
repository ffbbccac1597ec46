package dev.spanmint.langchain4j;

import static java.util.Objects.requireNonNullElseGet;

import dev.langchain4j.agentic.internal.AgentExecutor;
import dev.langchain4j.agentic.planner.AgentInstance;
import dev.langchain4j.internal.DefaultExecutorProvider;
import java.lang.reflect.Proxy;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Runs a workflow's parallel agents on its own executor, and ends the turn of one that suspends. No
 * listener hears of that on the agent's thread, which would go on to other work inside its span.
 */
record GuardedPool(@Nullable Executor own) implements Executor {
  /** Guards the executors of the outermost workflow and of all below it, once. */
  static void guard(AgentInstance root) {
    if (guardIn(root)) {
      root.subagents().forEach(GuardedPool::guardBelow);
    }
  }

  /** Each call of a nested workflow takes its settings from the builder again. */
  private static void guardBelow(AgentInstance agent) {
    if (agent instanceof AgentExecutor nested && Proxy.isProxyClass(nested.agent().getClass())) {
      guardIn(PrivateFields.get(Proxy.getInvocationHandler(nested.agent()), "service"));
    }
    agent.subagents().forEach(GuardedPool::guardBelow);
  }

  private static boolean guardIn(@Nullable Object owner) {
    if (owner == null) {
      return false;
    }
    Executor own = (Executor) PrivateFields.get(owner, "executor");
    return !(own instanceof GuardedPool)
        && PrivateFields.named(owner, "executor")
            .filter(field -> PrivateFields.set(owner, field, new GuardedPool(own)))
            .isPresent();
  }

  @Override
  @SuppressWarnings("deprecation") // The agentic module calls it, and 1.19 has no other.
  public void execute(Runnable agent) {
    Executor pool = requireNonNullElseGet(own, DefaultExecutorProvider::getDefaultExecutorService);
    pool.execute(
        () -> {
          AgentTurn before = AgentTurn.current();
          try {
            agent.run();
          } finally {
            AgentTurn left = AgentTurn.current();
            if (left != null && !left.equals(before)) {
              left.suspend();
            }
          }
        });
  }
}
