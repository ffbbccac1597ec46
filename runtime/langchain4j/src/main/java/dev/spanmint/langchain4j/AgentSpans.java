package dev.spanmint.langchain4j;

import dev.langchain4j.agentic.agent.AgentInvocationException;
import dev.langchain4j.agentic.internal.InternalAgent;
import dev.langchain4j.agentic.observability.AgentInvocationError;
import dev.langchain4j.agentic.observability.AgentListener;
import dev.langchain4j.agentic.observability.AgentRequest;
import dev.langchain4j.agentic.observability.AgentResponse;
import dev.langchain4j.agentic.planner.AgentInstance;
import dev.langchain4j.agentic.planner.AgenticSystemTopology;
import dev.langchain4j.agentic.scope.AgenticScope;
import dev.langchain4j.agentic.supervisor.SupervisorPlanner;
import dev.langchain4j.service.MemoryId;
import dev.spanmint.InvocationSpan;
import dev.spanmint.Spanmint;
import dev.spanmint.TypedSpanBuilder;
import dev.spanmint.annotations.Agent;
import dev.spanmint.annotations.Flow;
import dev.spanmint.annotations.Redact;
import dev.spanmint.content.Fields;
import dev.spanmint.spi.Adapter;
import io.opentelemetry.context.Context;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Gives each agent of an agentic system a span: an agent's where a model decides, and a flow's for
 * a sequence, a loop and their kin. As a record, it is equal to the one that an agent inherits, so
 * LangChain4j calls only one of them.
 */
record AgentSpans(Spanmint spanmint) implements AgentListener {
  /** By each run's scope and each agent's id, since sub-agents may start on any thread. */
  private static final Map<AgenticScope, Map<String, Context>> PARENTS =
      Collections.synchronizedMap(new WeakHashMap<>());

  static AgentListener of(Spanmint spanmint) {
    return new AgentSpans(spanmint);
  }

  /** Gives the listener to a system that is built already. */
  static void attach(Spanmint spanmint, Object agent) {
    ((InternalAgent) agent).registerInheritedParentListener(of(spanmint));
  }

  static boolean isAgent(Object object) {
    return object instanceof InternalAgent;
  }

  @Override
  public boolean inheritedBySubagents() {
    return true;
  }

  @Override
  public void beforeAgentInvocation(AgentRequest request) {
    if (!spanmint.isNoop() && Release.isTraceable()) {
      Faults.quietly(() -> start(request));
    }
  }

  @Override
  public void afterAgentInvocation(AgentResponse response) {
    leave(
        response.agenticScope(),
        response.agent(),
        span -> {
          if (!TracedTokenStream.endsAlso(response.output(), span)) {
            span.endWith(response.output());
          }
        });
  }

  @Override
  public void onAgentInvocationError(AgentInvocationError error) {
    Throwable failure = Steps.unwrapped(error.error());
    while (failure instanceof AgentInvocationException && failure.getCause() != null) {
      failure = Steps.unwrapped(failure.getCause());
    }
    Throwable cause = failure;
    leave(error.agenticScope(), error.agent(), span -> span.fail(cause));
  }

  /** It is the last that is heard of a workflow, and of the agent in it that has to wait. */
  @Override
  public void onAgenticSystemSuspended(AgenticScope scope) {
    for (AgentTurn turn; (turn = AgentTurn.current()) != null && turn.isIn(scope); ) {
      turn.suspend();
      if (!turn.isLeaf) {
        return;
      }
    }
    RootWorkflow.end(scope, InvocationSpan::cancel);
  }

  private void start(AgentRequest request) {
    AgentInstance agent = request.agent();
    Map<String, Context> parents =
        PARENTS.computeIfAbsent(request.agenticScope(), scope -> new ConcurrentHashMap<>());
    boolean isRoot = agent.parent() == null;
    boolean isService =
        agent.topology() == AgenticSystemTopology.AI_AGENT && ServiceBuilders.areInUse();
    Context context = parentOf(agent, parents);
    AgentTurn turn =
        new AgentTurn(
            spanmint, request.agenticScope(), agent.agentId(), isRoot && isService, agent.leaf());
    if (isService) {
      turn.leaveTo(
          agent.type(), () -> spanmint.agent(agent.name()).description(agent.description()));
    } else if (!(isRoot
        && isAnnotated(agent)
        && Adapter.spanIn(context) instanceof InvocationSpan)) {
      TypedSpanBuilder<? extends InvocationSpan<?>, ?> span = describe(agent);
      if (isRoot && hasMemoryId(agent) && !Adapter.of(spanmint).isInConversation(context)) {
        span.conversation(ServiceMethod.conversation(request.agenticScope().memoryId()));
      }
      if (Annotations.redactsIn(agent.type())) {
        span.redactResult();
      } else {
        span.input(() -> fields(request.inputs()));
      }
      turn.span = span.parent(context).start();
      context = turn.span.context();
    }
    context = turn.isAlone ? context : AgentClaims.claim(context);
    if (!agent.leaf()) {
      parents.put(agent.agentId(), context);
    }
    turn.enter(context);
    if (isRoot && !agent.leaf() && RootWorkflow.fit(agent, () -> reachBelow(agent))) {
      RootWorkflow.begin(agent, request.agenticScope(), turn, context);
    }
  }

  /** An agent of plain code inherits no listener from the workflow that is directly above it. */
  private void reachBelow(AgentInstance root) {
    root.subagents().stream()
        .filter(agent -> agent.leaf() && agent.topology() != AgenticSystemTopology.AI_AGENT)
        .forEach(agent -> attach(spanmint, agent));
    GuardedPool.guard(root);
  }

  private TypedSpanBuilder<? extends InvocationSpan<?>, ?> describe(AgentInstance agent) {
    return agent.leaf() || agent.plannerType() == SupervisorPlanner.class
        ? spanmint.agent(agent.name()).description(agent.description())
        : spanmint.flow(agent.name());
  }

  private static Context parentOf(AgentInstance agent, Map<String, Context> parents) {
    for (AgentInstance above = agent.parent(); above != null; above = above.parent()) {
      Context context = parents.get(above.agentId());
      if (context != null) {
        return context;
      }
    }
    return Context.current();
  }

  private static void leave(
      AgenticScope scope, AgentInstance agent, Consumer<InvocationSpan<?>> end) {
    AgentTurn turn = AgentTurn.current();
    if (turn != null && turn.isIn(scope) && turn.agentId.equals(agent.agentId())) {
      turn.leave();
      if (turn.span != null) {
        end.accept(turn.span);
      }
    } else if (agent.parent() == null && !agent.leaf()) {
      RootWorkflow.end(scope, end);
    }
  }

  private static boolean isAnnotated(AgentInstance agent) {
    return Annotations.isIn(agent.type(), Agent.class)
        || Annotations.isIn(agent.type(), Flow.class);
  }

  /** Without one, a scope has a random id that is no conversation. */
  private static boolean hasMemoryId(AgentInstance agent) {
    return Stream.of(agent.type().getMethods())
        .flatMap(method -> Stream.of(method.getParameters()))
        .anyMatch(
            id -> id.isAnnotationPresent(MemoryId.class) && !id.isAnnotationPresent(Redact.class));
  }

  private static Fields fields(Map<String, Object> inputs) {
    Fields.Builder fields = Fields.builder();
    inputs.forEach(
        (name, value) -> {
          if (name != null && !(value instanceof AgenticScope)) {
            fields.add(name, value);
          }
        });
    return fields.build();
  }
}
