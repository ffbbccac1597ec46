package dev.spanmint.reactor;

import dev.spanmint.spi.ColdSpan;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import reactor.core.CorePublisher;
import reactor.core.CoreSubscriber;
import reactor.core.Disposable;
import reactor.core.Fuseable;
import reactor.core.Scannable;
import reactor.core.publisher.ConnectableFlux;
import reactor.core.publisher.Flux;
import reactor.core.publisher.GroupedFlux;
import reactor.core.publisher.Mono;

/**
 * Gives a source one span for each subscription. Operators do not subscribe to a source that is
 * {@link Callable}, such as {@code just}, but call it, and on a thread of their choice. So the
 * traced source is callable too, with one span for each call.
 */
final class TracedPublishers {
  private TracedPublishers() {}

  @SuppressWarnings("unchecked") // What Mono.when returns has no value.
  static <T> Mono<T> mono(ColdSpan<?> spans, Mono<T> source) {
    if (source instanceof Fuseable.ScalarCallable) {
      return new ConstantMono<>(spans, source);
    } else if (source instanceof Callable) {
      return new CallableMono<>(spans, source);
    }
    // What share() returns is the one other mono that blocks in a way of its own.
    if (source instanceof Disposable) {
      return new BlockingMono<>(spans, source);
    }
    Mono<T> traced = StandIns.mono(source, /* guarded= */ true, subscribing(spans, source));
    return delaysErrors(source, "MonoWhen")
        ? (Mono<T>) Mono.whenDelayError(traced, Mono.empty())
        : traced;
  }

  static <T> Flux<T> flux(ColdSpan<?> spans, Flux<T> source) {
    if (source instanceof Fuseable.ScalarCallable) {
      return new ConstantFlux<>(spans, source);
    }
    if (source instanceof Callable) {
      return new CallableFlux<>(spans, source);
    }
    Flux<T> traced = StandIns.flux(source, /* guarded= */ true, subscribing(spans, source));
    return delaysErrors(source, "FluxConcatArray")
        ? Flux.concatDelayError(traced)
        : keepingType(source, traced);
  }

  /**
   * A later {@code concatWith} or {@code and} joins such a source, and so is run despite errors.
   */
  private static boolean delaysErrors(Object source, String operator) {
    return source.getClass().getName().equals("reactor.core.publisher." + operator)
        && Scannable.from(source).scanOrDefault(Scannable.Attr.DELAY_ERROR, false);
  }

  private static <T> Flux<T> keepingType(Flux<T> source, Flux<T> traced) {
    if (source instanceof ConnectableFlux<T> connectable) {
      return new ConnectableFlux<>() {
        @Override
        public void connect(Consumer<? super Disposable> cancelSupport) {
          connectable.connect(cancelSupport);
        }

        @Override
        public void subscribe(CoreSubscriber<? super T> actual) {
          traced.subscribe(actual);
        }
      };
    } else if (source instanceof GroupedFlux<?, T> group) {
      return new GroupedFlux<Object, T>() {
        @Override
        public Object key() {
          return group.key();
        }

        @Override
        public void subscribe(CoreSubscriber<? super T> actual) {
          traced.subscribe(actual);
        }
      };
    }
    return traced;
  }

  private static <T> Consumer<CoreSubscriber<T>> subscribing(
      ColdSpan<?> spans, CorePublisher<T> source) {
    return actual ->
        SpanSubscriber.subscribe(spans.start(Propagation.contextOf(actual)), source, actual);
  }

  private static class BlockingMono<T> extends StandIns.OfMono<T> {
    final DirectReads reads;

    BlockingMono(ColdSpan<?> spans, Mono<T> source) {
      super(source, /* guarded= */ true, subscribing(spans, source));
      reads = new DirectReads(spans, source);
    }

    @Override
    public @Nullable T block() {
      return reads.inSpan(source::block);
    }

    @Override
    public @Nullable T block(Duration timeout) {
      return reads.inSpan(() -> source.block(timeout));
    }
  }

  private static class CallableMono<T> extends BlockingMono<T>
      implements Callable<@Nullable T>, Fuseable {
    CallableMono(ColdSpan<?> spans, Mono<T> source) {
      super(spans, source);
    }

    @Override
    @SuppressWarnings("unchecked")
    public @Nullable T call() throws Exception {
      return reads.call((Callable<T>) source);
    }
  }

  private static final class ConstantMono<T> extends CallableMono<T>
      implements Fuseable.ScalarCallable<T> {
    ConstantMono(ColdSpan<?> spans, Mono<T> source) {
      super(spans, source);
    }
  }

  private static class CallableFlux<T> extends StandIns.OfFlux<T>
      implements Callable<@Nullable T>, Fuseable {
    private final DirectReads reads;

    CallableFlux(ColdSpan<?> spans, Flux<T> source) {
      super(source, /* guarded= */ true, subscribing(spans, source));
      reads = new DirectReads(spans, source);
    }

    @Override
    @SuppressWarnings("unchecked")
    public @Nullable T call() throws Exception {
      return reads.call((Callable<T>) source);
    }
  }

  private static final class ConstantFlux<T> extends CallableFlux<T>
      implements Fuseable.ScalarCallable<T> {
    ConstantFlux(ColdSpan<?> spans, Flux<T> source) {
      super(spans, source);
    }
  }
}
