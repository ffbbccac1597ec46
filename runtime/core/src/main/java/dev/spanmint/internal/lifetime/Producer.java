package dev.spanmint.internal.lifetime;

import dev.spanmint.StreamLifetime;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The border in a traced stream: the producer runs inside the span, and the consumer outside. */
final class Producer {
  private final StreamLifetime lifetime;

  /** The context of the latest read. Only a sequential stream has just one reader. */
  private Context reader = Context.root();

  private volatile boolean stopped;

  Producer(StreamLifetime lifetime) {
    this.lifetime = lifetime;
  }

  /** Runs the producer's side. */
  <T extends @Nullable Object> T produce(Supplier<T> work) {
    reader = Context.current();
    try (Scope current = lifetime.producing()) {
      return work.get();
    } catch (Throwable failure) {
      lifetime.fail(failure);
      throw failure;
    }
  }

  /** Runs the consumer's side of a sequential stream, from within {@link #produce}. */
  <E extends @Nullable Object> void handOver(E element, Consumer<? super E> consumer) {
    handOver(element, consumer, reader);
  }

  <E extends @Nullable Object> void handOver(
      E element, Consumer<? super E> consumer, Context consumers) {
    try (Scope current = consumers.makeCurrent()) {
      consumer.accept(element);
    } catch (Throwable failure) {
      // The consumer's failure is not the stream's.
      lifetime.cancel();
      throw failure;
    }
  }

  /** Notes whether the consumer has had enough, and returns that. */
  boolean stopIf(boolean enough) {
    if (enough) {
      stopped = true;
    }
    return enough;
  }

  /** Ends the span, since no more is read. */
  void end() {
    if (stopped) {
      lifetime.cancel();
    } else {
      lifetime.complete();
    }
  }

  /** Ends the span, unless the elements were exhausted before. */
  void cancel() {
    lifetime.cancel();
  }
}
