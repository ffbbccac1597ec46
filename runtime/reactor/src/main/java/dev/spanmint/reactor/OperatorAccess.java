package dev.spanmint.reactor;

import static java.util.Objects.requireNonNull;

import dev.spanmint.spi.Adapter;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.CorePublisher;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Operators;

/**
 * Puts a subscriber between one of Reactor's operators and its source. Reactor's public hooks reach
 * only the output of what is assembled after them, and never that of a sink. So this calls the
 * package-private methods with which Reactor itself subscribes to a chain.
 */
final class OperatorAccess {
  private record Methods(
      Class<?> type, MethodHandle source, MethodHandle link, MethodHandle auto) {}

  private static final @Nullable Methods METHODS = find();

  /** Subscribes to an operator that has a {@linkplain #sourceOf source}. */
  static final class Link implements Consumer<CoreSubscriber<Object>> {
    private final Object operator;
    private final boolean guardsInput;

    Link(Object operator, boolean guardsInput) {
      this.operator = operator;
      this.guardsInput = guardsInput;
    }

    @Override
    public void accept(CoreSubscriber<Object> subscriber) {
      subscribe(this, subscriber);
    }
  }

  private OperatorAccess() {}

  /** Returns the source of an operator that has one, and null for any other publisher. */
  static @Nullable Object sourceOf(Object publisher) {
    if (METHODS == null || !METHODS.type.isInstance(publisher)) {
      return null;
    }
    try {
      Object source = METHODS.source.invoke(publisher);
      return source == publisher ? null : source;
    } catch (Throwable unexpected) {
      return null;
    }
  }

  /** Goes up the chain in a loop, as Reactor does, since recursion overflows on a long one. */
  @SuppressWarnings("unchecked")
  private static void subscribe(Link last, CoreSubscriber<Object> subscriber) {
    Methods methods = requireNonNull(METHODS);
    CoreSubscriber<Object> input = subscriber;
    try {
      for (Link link = last; ; ) {
        var own = (CoreSubscriber<Object>) methods.link.invoke(link.operator, input);
        if (own == null) {
          return; // An operator such as retry subscribes to its source by itself.
        }
        input = link.guardsInput ? InOwnTurn.of(own) : own;
        var source = (CorePublisher<Object>) methods.source.invoke(link.operator);
        if (StandIns.subscribingOf(source) instanceof Link next) {
          link = next;
        } else if (sourceOf(source) != null) {
          link = new Link(source, false);
        } else {
          source.subscribe((CoreSubscriber<Object>) methods.auto.invoke(source, input));
          return;
        }
      }
    } catch (Throwable failure) {
      Operators.reportThrowInSubscribe(input, failure);
    }
  }

  private static @Nullable Methods find() {
    try {
      MethodHandles.Lookup inside =
          MethodHandles.privateLookupIn(Operators.class, MethodHandles.lookup());
      Class<?> type = inside.findClass("reactor.core.publisher.OptimizableOperator");
      MethodType wrapping = MethodType.methodType(CoreSubscriber.class, CoreSubscriber.class);
      return new Methods(
          type,
          inside.findVirtual(type, "source", MethodType.methodType(CorePublisher.class)),
          inside.findVirtual(type, "subscribeOrReturn", wrapping),
          inside.findStatic(
              Operators.class,
              "restoreContextOnSubscriberIfPublisherNonInternal",
              wrapping.insertParameterTypes(0, Publisher.class)));
    } catch (ReflectiveOperationException | RuntimeException otherVersion) {
      Adapter.warn(
          "Spanmint does not know this version of Reactor, so code that follows a sink runs in"
              + " the context of whoever emits. Put contextWrite(context -> context) after the"
              + " sink, and turn automatic context propagation on.");
      return null;
    }
  }
}
