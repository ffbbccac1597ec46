package dev.spanmint.langchain4j;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.reactivestreams.FlowAdapters;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * All use of Reactor and Reactive Streams, which are there only if a service returns their types.
 */
final class Reactive {
  private Reactive() {}

  static Flow.Publisher<?> toFlow(Object publisher) {
    return FlowAdapters.toFlowPublisher((Publisher<?>) publisher);
  }

  /** Makes the call for the first subscriber. The others get what they would of its one result. */
  static Object deferredFlux(Supplier<Object> call) {
    AtomicBoolean called = new AtomicBoolean();
    CompletableFuture<Flux<Object>> result = new CompletableFuture<>();
    return Flux.defer(
        () -> {
          if (called.compareAndSet(false, true)) {
            try {
              result.complete(Flux.from((Publisher<?>) call.get()));
            } catch (Throwable failure) {
              result.complete(Flux.error(failure));
            }
          }
          return result.isDone()
              ? result.join()
              : Mono.fromFuture(result, /* suppressCancel= */ true).flatMapMany(flux -> flux);
        });
  }
}
