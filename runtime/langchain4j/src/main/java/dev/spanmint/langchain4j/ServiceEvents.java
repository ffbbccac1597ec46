package dev.spanmint.langchain4j;

import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.observability.api.event.AiServiceCompletedEvent;
import dev.langchain4j.observability.api.event.AiServiceEvent;
import dev.langchain4j.observability.api.event.AiServiceRequestIssuedEvent;
import dev.langchain4j.observability.api.event.AiServiceStartedEvent;
import dev.langchain4j.observability.api.listener.AiServiceListener;
import dev.langchain4j.service.AiServiceContext;
import io.opentelemetry.context.Context;

/** Tells a traced call what its service announces. Equal listeners are registered only once. */
record ServiceEvents<E extends AiServiceEvent>(AiServiceContext service, Class<E> type)
    implements AiServiceListener<E> {
  static void listenTo(AiServiceContext service) {
    service.eventListenerRegistrar.register(
        new ServiceEvents<>(service, AiServiceStartedEvent.class),
        new ServiceEvents<>(service, AiServiceRequestIssuedEvent.class),
        new ServiceEvents<>(service, AiServiceCompletedEvent.class));
  }

  @Override
  public Class<E> getEventClass() {
    return type;
  }

  @Override
  public void onEvent(E event) {
    Faults.quietly(() -> hear(event));
  }

  private void hear(E event) {
    InvocationContext invocation = event.invocationContext();
    ServiceCall call = ServiceCall.of(invocation);
    if (event instanceof AiServiceStartedEvent started) {
      ServiceCall current = ServiceCall.in(Context.current());
      if (current != null && current.service.equals(service)) {
        current.started(invocation, started.userMessage());
      }
    } else if (call != null && event instanceof AiServiceRequestIssuedEvent issued) {
      call.aboutToAsk(issued.request());
    } else if (call != null && event instanceof AiServiceCompletedEvent completed) {
      call.completed(invocation, completed.result().orElse(null));
    }
  }
}
