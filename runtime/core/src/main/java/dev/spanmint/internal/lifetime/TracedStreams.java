package dev.spanmint.internal.lifetime;

import dev.spanmint.internal.facade.StandIn;
import dev.spanmint.spi.extension.Lifetime;
import java.util.function.Consumer;
import java.util.stream.BaseStream;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Streams whose span ends when their terminal operation does, or when they are closed. */
public final class TracedStreams {
  private static final StandIn.Maker STAND_INS = new StandIn.Maker(Stream.class);

  private TracedStreams() {}

  /** Tells whether a stream is the JDK's or ours, so that another can stand in for it. */
  static boolean isPlain(Object stream) {
    return stream instanceof TracedBaseStream || JdkStages.isStage(stream);
  }

  /** Returns the traced stream, of any of the four kinds. */
  @SuppressWarnings("unchecked") // Each kind is replaced by the same kind.
  public static <S extends BaseStream<?, ?>> S of(Lifetime lifetime, S source) {
    Border border = new Border(lifetime);
    if (source instanceof IntStream ints) {
      return (S) new TracedIntStream(border, ints, lifetime::element);
    } else if (source instanceof LongStream longs) {
      return (S) new TracedLongStream(border, longs, lifetime::element);
    } else if (source instanceof DoubleStream doubles) {
      return (S) new TracedDoubleStream(border, doubles, lifetime::element);
    }
    return (S) TracedStream.of(border, (Stream<?>) source, lifetime::element);
  }

  /** Returns the traced stream, with any other interfaces that the source has. */
  static <S extends BaseStream<?, ?>> S standingIn(Lifetime lifetime, S source) {
    S traced = of(lifetime, source);
    return source instanceof Stream && !isPlain(source) ? STAND_INS.of(traced, source) : traced;
  }

  /** Returns a response's elements, which are shown to an observer that must not throw. */
  public static <E extends @Nullable Object> Stream<E> of(
      Lifetime lifetime, Stream<E> source, Consumer<E> observer) {
    return TracedStream.of(new Border(lifetime, /* openUntilClosed= */ true), source, observer);
  }

  /** Closes a source within its span, and then ends the span unless it has ended. */
  public static void close(Lifetime lifetime, Runnable closing) {
    new Border(lifetime).close(closing::run);
  }
}
