package dev.spanmint.springboot.mcp;

import dev.spanmint.spi.Scopes;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.opentelemetry.context.Context;
import org.springframework.ai.model.tool.internal.ToolCallReactiveContextHolder;
import org.springframework.ai.tool.observation.ToolCallingObservationContext;
import reactor.util.context.ContextView;

/**
 * Tells a reactive client which tool call it serves. Spring AI gives the client the Reactor context
 * of the whole stream, which has the agent's span or none, and the SDK may send from any thread.
 */
final class ToolCaller implements ObservationHandler<ToolCallingObservationContext> {
  private record Outer(Thread thread, ContextView context) {}

  @Override
  public boolean supportsContext(Observation.Context observation) {
    return observation instanceof ToolCallingObservationContext;
  }

  /** Only the first scope is the call's own. Reactor may reopen it, here or on other threads. */
  @Override
  public void onScopeOpened(ToolCallingObservationContext observation) {
    if (!observation.containsKey(Outer.class)) {
      ContextView outer = ToolCallReactiveContextHolder.getContext();
      observation.put(Outer.class, new Outer(Thread.currentThread(), outer));
      ToolCallReactiveContextHolder.setContext(
          reactor.util.context.Context.of(outer).put(Scopes.CARRIER_KEY, Context.current()));
    }
  }

  @Override
  public void onStop(ToolCallingObservationContext observation) {
    Outer outer = observation.get(Outer.class);
    if (outer != null && outer.thread.equals(Thread.currentThread())) {
      ToolCallReactiveContextHolder.setContext(outer.context);
    }
  }
}
