package dev.spanmint.langchain4j;

import dev.langchain4j.agentic.agent.ErrorContext;
import dev.langchain4j.agentic.agent.ErrorRecoveryResult;
import dev.langchain4j.agentic.planner.AgentInstance;
import dev.langchain4j.agentic.planner.Planner;
import dev.langchain4j.agentic.scope.AgenticScope;
import dev.spanmint.InvocationSpan;
import dev.spanmint.spi.Proxies;
import dev.spanmint.spi.Scopes;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One call of the outermost workflow. No listener hears of an {@code Error} in it, or of a planner
 * that fails to start, so a span that stayed current between events could stay so for good. This
 * one is current only within the workflow's own code: its planner, output and error handler.
 */
final class RootWorkflow {
  /** A call's first and last events are on one thread. */
  private static final Map<AgenticScope, Map<Thread, RootWorkflow>> RUNNING =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** LangChain4j asks for the call's planner just after its first event. */
  private static final ThreadLocal<RootWorkflow> STARTING = new ThreadLocal<>();

  private final Thread thread = Thread.currentThread();
  private final Map<Thread, RootWorkflow> running;
  private final @Nullable InvocationSpan<?> span;
  private final Context context;

  private RootWorkflow(
      Map<Thread, RootWorkflow> running, @Nullable InvocationSpan<?> span, Context context) {
    this.running = running;
    this.span = span;
    this.context = context;
  }

  /** Takes the call of a workflow that has been fitted over from its turn. */
  static void begin(AgentInstance workflow, AgenticScope scope, AgentTurn turn, Context context) {
    RootWorkflow ofAnotherListener = STARTING.get();
    if (ofAnotherListener != null && ofAnotherListener.equals(in(scope))) {
      return;
    }
    var running = RUNNING.computeIfAbsent(scope, key -> new ConcurrentHashMap<>());
    RootWorkflow call = new RootWorkflow(running, turn.span, context);
    running.put(call.thread, call);
    turn.leave();
    STARTING.set(call);
    // Each call gives its scope the workflow's handler anew.
    if (PrivateFields.get(workflow, "errorHandler") != null) {
      PrivateFields.<Function<ErrorContext, ErrorRecoveryResult>>wrap(
          scope, "errorHandler", own -> error -> call.run(() -> own.apply(error), false));
    }
  }

  /** Ends the call that this thread has made in a scope, if there is one. */
  static void end(AgenticScope scope, Consumer<InvocationSpan<?>> end) {
    RootWorkflow call = in(scope);
    if (call != null) {
      call.end(end);
    }
  }

  private void end(Consumer<InvocationSpan<?>> end) {
    if (running.remove(thread, this) && span != null) {
      end.accept(span);
    }
  }

  private static @Nullable RootWorkflow in(AgenticScope scope) {
    return RUNNING.getOrDefault(scope, Map.of()).get(Thread.currentThread());
  }

  /** Prepares a workflow at its first call, and tells whether its planner is within reach. */
  static synchronized boolean fit(AgentInstance workflow, Runnable firstTime) {
    if (!isFitted(workflow)) {
      firstTime.run();
      PrivateFields.<Supplier<Planner>>wrap(workflow, "plannerSupplier", Planners::new);
      PrivateFields.<Function<AgenticScope, Object>>wrap(
          workflow, "output", own -> scope -> output(own, scope));
    }
    return isFitted(workflow);
  }

  private static boolean isFitted(AgentInstance workflow) {
    return PrivateFields.get(workflow, "plannerSupplier") instanceof Planners;
  }

  private static Object output(Function<AgenticScope, Object> own, AgenticScope scope) {
    RootWorkflow call = in(scope);
    return call == null ? own.apply(scope) : call.run(() -> own.apply(scope), false);
  }

  /** Any other failure is the listener's to hear of, if the workflow does not recover from it. */
  private <T extends @Nullable Object> T run(Supplier<T> code, boolean isStarting) {
    try (Scope current = Scopes.enter(context)) {
      return code.get();
    } catch (Throwable failure) {
      if (isStarting || failure instanceof Error) {
        end(failed -> failed.fail(failure));
      }
      throw failure;
    }
  }

  private record Planners(Supplier<Planner> own) implements Supplier<Planner> {
    @Override
    @SuppressWarnings("NullAway") // It cannot see that the planner's methods may return null.
    public Planner get() {
      RootWorkflow call = STARTING.get();
      STARTING.remove();
      if (call == null) {
        return own.get();
      }
      return Proxies.of(
          Planner.class,
          call.run(own, true),
          step -> call.run(step::proceed, step.method().getName().equals("init")));
    }
  }
}
