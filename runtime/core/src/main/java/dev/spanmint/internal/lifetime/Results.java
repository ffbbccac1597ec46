package dev.spanmint.internal.lifetime;

import static java.util.Objects.requireNonNull;

import dev.spanmint.internal.settings.Settings;
import dev.spanmint.internal.span.LiveSpan;
import dev.spanmint.internal.span.Spans;
import java.lang.reflect.Proxy;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow.Publisher;
import java.util.stream.BaseStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the binding for a traced call's result. Each method returns what the caller gets. */
public final class Results {
  private Results() {}

  /** Ends the span with a value, unless that is a future or a lazy type of the application's. */
  public static <T extends @Nullable Object> T value(LiveSpan span, T result) {
    return value(span, result, null);
  }

  /** The same, given the class that the caller expects, if that is known. */
  @SuppressWarnings("unchecked") // A result is replaced only by one that fits its place.
  public static <T extends @Nullable Object> T value(
      LiveSpan span, T result, @Nullable Class<?> declared) {
    if (result != null && !Spans.hasEnded(span)) {
      List<Settings.Lazy<?>> lazyTypes = Spans.recorderOf(span).lazyTypes;
      for (int i = 0; i < lazyTypes.size(); i++) {
        if (lazyTypes.get(i).type().isInstance(result)) {
          return (T) bound(span, lazyTypes.get(i), result, declared);
        }
      }
      if (result instanceof CompletionStage<?> stage) {
        return (T) TracedFutures.of(SpanLifetime.of(span), stage);
      }
    }
    Spans.complete(span, result);
    return result;
  }

  /** Keeps the span open until the stream's terminal operation ends, or it is closed. */
  public static <S extends BaseStream<?, ?>> S stream(LiveSpan span, S result) {
    if (result == null || Spans.hasEnded(span)) {
      return value(span, result);
    }
    return TracedStreams.standingIn(SpanLifetime.of(span), result);
  }

  /** Keeps the span open until the iterator is exhausted, fails or is closed. */
  public static <E extends @Nullable Object> Iterator<E> iterator(
      LiveSpan span, Iterator<E> result) {
    if (result == null || Spans.hasEnded(span)) {
      return value(span, result);
    }
    return TracedIterator.of(SpanLifetime.of(span), result);
  }

  /**
   * For a result of unknown type. The caller may expect its class, so only one that it cannot name
   * is wrapped.
   */
  @SuppressWarnings("unchecked")
  public static <T extends @Nullable Object> T any(LiveSpan span, T result) {
    if (result instanceof BaseStream<?, ?> stream && TracedStreams.isPlain(stream)) {
      return (T) stream(span, stream);
    } else if (result instanceof Iterator<?> iterator && TracedIterator.isPlain(iterator)) {
      return (T) iterator(span, iterator);
    }
    T followed = value(span, result);
    boolean lazy =
        result instanceof Publisher
            || ((result instanceof BaseStream || result instanceof Iterator)
                && !result.getClass().getName().startsWith("java.util."));
    if (lazy && Spans.hasEnded(span)) {
      Spans.recorderOf(span)
          .faults
          .warn(
              "call cannot wrap a lazy result of this class, so its span ends on return. Use callStream, callIterator or callPublisher.");
    }
    return followed;
  }

  private static <T> Object bound(
      LiveSpan span, Settings.Lazy<T> lazy, Object result, @Nullable Class<?> declared) {
    SpanLifetime lifetime = SpanLifetime.of(span);
    try {
      Object standIn = requireNonNull(lazy.binding().follow(lazy.type().cast(result), lifetime));
      if (declared != null ? declared.isInstance(standIn) : passesFor(standIn, result.getClass())) {
        return standIn;
      }
      Spans.recorderOf(span)
          .faults
          .warn(
              "The caller may expect a subtype of the lazy type %s, so its span ends on return. Return it from an annotated method that declares that very type."
                  .formatted(lazy.type().getName()));
    } catch (Throwable fault) {
      lifetime.report(fault);
    }
    lifetime.complete(result);
    return result;
  }

  /**
   * Whether a stand-in has every type by which a caller can know an object of this class. An
   * anonymous class is such a type, since the compiler infers it and casts to it.
   */
  private static boolean passesFor(Object standIn, Class<?> type) {
    boolean nameless =
        Proxy.isProxyClass(type) || (type.isHidden() && type.getSuperclass() == Object.class);
    return type.isInstance(standIn)
        || (nameless && Stream.of(type.getInterfaces()).allMatch(each -> each.isInstance(standIn)));
  }
}
