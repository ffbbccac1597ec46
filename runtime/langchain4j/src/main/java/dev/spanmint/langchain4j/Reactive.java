package dev.spanmint.langchain4j;

import java.util.concurrent.Flow;
import java.util.function.Supplier;
import org.reactivestreams.FlowAdapters;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;

/**
 * All use of Reactor and Reactive Streams, which are there only if a service returns their types.
 */
final class Reactive {
  private Reactive() {}

  static Flow.Publisher<?> toFlow(Object publisher) {
    return FlowAdapters.toFlowPublisher((Publisher<?>) publisher);
  }

  static Object deferredFlux(Supplier<Object> flux) {
    return Flux.defer(() -> (Flux<?>) flux.get());
  }
}
