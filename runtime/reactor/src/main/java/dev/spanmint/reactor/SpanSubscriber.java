package dev.spanmint.reactor;

import dev.spanmint.StreamLifetime;
import dev.spanmint.TypedSpan;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import reactor.core.CorePublisher;
import reactor.core.CoreSubscriber;
import reactor.core.Scannable;
import reactor.core.publisher.Operators;

/** One traced subscription. Upstream runs inside the span, and downstream in its own context. */
final class SpanSubscriber<T> implements CoreSubscriber<T>, Subscription, Scannable {
  private final TypedSpan<?> span;
  private final StreamLifetime lifetime;
  private final CoreSubscriber<? super T> actual;
  private final boolean single;
  private final Context inside;
  private final Context outside;
  private final reactor.util.context.Context reactorContext;
  private Subscription upstream = Operators.emptySubscription();

  SpanSubscriber(TypedSpan<?> span, CoreSubscriber<? super T> actual, boolean single) {
    this.span = span;
    this.actual = actual;
    this.single = single;
    lifetime = StreamLifetime.of(span);
    inside = Propagation.mark(span.context());
    outside = Propagation.contextForSignalsTo(actual);
    reactorContext = actual.currentContext().put(Propagation.KEY, inside);
  }

  void subscribeTo(CorePublisher<T> source) {
    try (Scope current = inside.makeCurrent()) {
      source.subscribe(this);
    } catch (Throwable fatal) {
      lifetime.fail(fatal);
      throw fatal;
    }
  }

  Context inside() {
    return inside;
  }

  @Override
  public reactor.util.context.Context currentContext() {
    return reactorContext;
  }

  @Override
  public void onSubscribe(Subscription subscription) {
    upstream = subscription;
    try (Scope current = outside.makeCurrent()) {
      actual.onSubscribe(this);
    }
  }

  // The span ends before the subscriber hears, since that may end the span above it.

  @Override
  public void onNext(T element) {
    if (single) {
      // Operators go on from a mono's value, and many then cancel it without awaiting completion.
      span.endWith(element);
    } else {
      lifetime.element(element);
    }
    try (Scope current = outside.makeCurrent()) {
      actual.onNext(element);
    }
  }

  @Override
  public void onError(Throwable failure) {
    lifetime.fail(failure);
    try (Scope current = outside.makeCurrent()) {
      actual.onError(failure);
    }
  }

  @Override
  public void onComplete() {
    lifetime.complete();
    try (Scope current = outside.makeCurrent()) {
      actual.onComplete();
    }
  }

  @Override
  public void request(long count) {
    lifetime.touch();
    try (Scope current = inside.makeCurrent()) {
      upstream.request(count);
    }
  }

  @Override
  public void cancel() {
    try (Scope current = inside.makeCurrent()) {
      upstream.cancel();
    } finally {
      lifetime.cancel();
    }
  }

  @Override
  @SuppressWarnings("rawtypes") // As Scannable declares it.
  public @Nullable Object scanUnsafe(Attr key) {
    return key == Attr.ACTUAL ? actual : key == Attr.PARENT ? upstream : null;
  }
}
