package dev.spanmint.reactor;

import dev.spanmint.ColdSpan;
import dev.spanmint.TypedSpan;
import dev.spanmint.TypedSpanBuilder;
import java.util.function.Function;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Runs reactive work inside a span. Each subscription gets a span of its own, which ends with the
 * value, completion, failure or cancellation.
 *
 * <pre>{@code
 * Mono<String> reply = ReactorTracing.mono(spanmint.agent("helper"), agent -> client.ask(question));
 * }</pre>
 */
public final class ReactorTracing {
  private ReactorTracing() {}

  /** Returns a mono that calls the work for each subscription, inside that subscription's span. */
  public static <S extends TypedSpan<S>, T> Mono<T> mono(
      TypedSpanBuilder<S, ?> span, Function<? super S, ? extends Mono<? extends T>> work) {
    return mono(span.cold(), work);
  }

  static <S extends TypedSpan<S>, T> Mono<T> mono(
      ColdSpan<S> spans, Function<? super S, ? extends Mono<? extends T>> work) {
    return new Mono<T>() {
      @Override
      public void subscribe(CoreSubscriber<? super T> actual) {
        S span = spans.start(Propagation.contextOf(actual));
        new SpanSubscriber<T>(span, actual, /* single= */ true)
            .subscribeTo(Mono.defer(() -> work.apply(span)));
      }
    };
  }

  /** Returns a flux that calls the work for each subscription, inside that subscription's span. */
  public static <S extends TypedSpan<S>, T> Flux<T> flux(
      TypedSpanBuilder<S, ?> span, Function<? super S, ? extends Flux<? extends T>> work) {
    return flux(span.cold(), work);
  }

  static <S extends TypedSpan<S>, T> Flux<T> flux(
      ColdSpan<S> spans, Function<? super S, ? extends Flux<? extends T>> work) {
    return new Flux<T>() {
      @Override
      public void subscribe(CoreSubscriber<? super T> actual) {
        S span = spans.start(Propagation.contextOf(actual));
        new SpanSubscriber<T>(span, actual, /* single= */ false)
            .subscribeTo(Flux.defer(() -> Flux.<T>from(work.apply(span))));
      }
    };
  }
}
