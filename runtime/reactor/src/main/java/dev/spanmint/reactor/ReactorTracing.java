package dev.spanmint.reactor;

import dev.spanmint.TypedSpan;
import dev.spanmint.TypedSpanBuilder;
import dev.spanmint.spi.ColdSpan;
import java.util.function.Function;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Runs reactive work inside a span. Each subscription gets a span of its own, which ends with the
 * value, completion, failure or cancellation.
 *
 * <pre>{@code
 * Mono<String> reply = ReactorTracing.mono(spanmint.agent("helper"), agent -> client.ask(question));
 * }</pre>
 *
 * <p>Three of Reactor's optimisations show through. Some operators call a source such as {@code
 * fromCallable} rather than subscribe to it, and each call is then a span. A few, such as {@code
 * subscribeOn} and {@code flux()}, read a constant such as {@code just} once, when they are added.
 * And Reactor cannot merge an operator into a traced source, so if the work ends in {@code
 * mergeDelayError}, a {@code mergeWith} on the traced result does not delay its errors.
 */
public final class ReactorTracing {
  private ReactorTracing() {}

  /** Returns a mono that calls the work for each subscription, inside that subscription's span. */
  public static <S extends TypedSpan<S>, T> Mono<T> mono(
      TypedSpanBuilder<S, ?> span, Function<? super S, ? extends Mono<? extends T>> work) {
    ColdSpan<S> spans = ColdSpan.of(span);
    return StandIns.mono(
        Mono.never(),
        /* guarded= */ true,
        actual -> {
          S started = spans.start(Propagation.contextOf(actual));
          SpanSubscriber.subscribe(started, Mono.defer(() -> work.apply(started)), actual);
        });
  }

  /** Returns a flux that calls the work for each subscription, inside that subscription's span. */
  public static <S extends TypedSpan<S>, T> Flux<T> flux(
      TypedSpanBuilder<S, ?> span, Function<? super S, ? extends Flux<? extends T>> work) {
    ColdSpan<S> spans = ColdSpan.of(span);
    return StandIns.flux(
        Flux.never(),
        /* guarded= */ true,
        actual -> {
          S started = spans.start(Propagation.contextOf(actual));
          SpanSubscriber.subscribe(
              started, Flux.defer(() -> Flux.<T>from(work.apply(started))), actual);
        });
  }
}
