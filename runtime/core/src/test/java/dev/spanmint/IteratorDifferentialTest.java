package dev.spanmint;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.PrimitiveIterator;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Random uses of a traced iterator do what they do on the bare one. */
class IteratorDifferentialTest {
  private static final int USES = 1_000 * Integer.getInteger("spanmint.scale", 1);
  private static final List<Class<?>> TYPES =
      List.of(
          Closeable.class,
          AutoCloseable.class,
          ListIterator.class,
          PrimitiveIterator.OfInt.class,
          Cursor.class);

  interface Cursor extends Iterator<Integer>, Closeable {
    int position();
  }

  @AutoClose final Telemetry telemetry = new Telemetry();
  final Spanmint spanmint = telemetry.spanmint();

  @Test
  void resultsExceptionsPullsClosingAndTypesAreEqual() {
    for (int seed = 0; seed < USES; seed++) {
      List<Object> traced = run(seed, source -> spanmint.tool("t").callIterator(tool -> source));

      assertThat(traced).as("seed %d", seed).isEqualTo(run(seed, source -> source));
    }
  }

  @Test
  void closingOneThatCanBeClosedEndsItsSpan() throws IOException {
    Iterator<Integer> traced =
        spanmint.tool("t").callIterator(tool -> cursor(5, new ArrayList<>()));
    assertThat(traced.next()).isZero();
    assertThat(telemetry.spans()).isEmpty();

    ((Closeable) traced).close();

    assertThat(telemetry.attributes("execute_tool t")).containsEntry("spanmint.cancelled", true);
  }

  @Test
  void oneThatIsAlsoAFunctionStaysOne() {
    class One implements Iterator<Integer>, IntSupplier {
      @Override
      public boolean hasNext() {
        return true;
      }

      @Override
      public Integer next() {
        return 1;
      }

      @Override
      public int getAsInt() {
        return 7;
      }
    }

    Iterator<Integer> traced = spanmint.tool("t").callIterator(tool -> new One());

    assertThat(((IntSupplier) traced).getAsInt()).isEqualTo(7);
  }

  private static List<Object> run(int seed, UnaryOperator<Iterator<Integer>> tracing) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    List<Object> log = new ArrayList<>();
    int size = random.nextInt(6);
    List<Integer> list = new ArrayList<>(IntStream.range(0, size).boxed().toList());
    Iterator<Integer> iterator =
        tracing.apply(
            switch (random.nextInt(5)) {
              case 0 -> list.iterator();
              case 1 -> list.listIterator();
              case 2 -> IntStream.range(0, size).peek(log::add).iterator();
              case 3 -> list.stream().peek(log::add).map(n -> n / (3 - n)).iterator();
              default -> cursor(size, log);
            });
    TYPES.forEach(type -> log.add(type.isInstance(iterator)));
    for (int step = 0; step < 8; step++) {
      try {
        switch (random.nextInt(8)) {
          case 0, 1 -> log.add(iterator.hasNext());
          case 2, 3 -> log.add(iterator.next());
          case 4 -> iterator.remove();
          case 5 -> iterator.forEachRemaining(n -> log.add(10 / (4 - n)));
          default -> useOtherType(iterator, log);
        }
      } catch (Exception failure) {
        log.add(failure.getClass());
      }
    }
    log.add(list);
    return log;
  }

  private static void useOtherType(Iterator<Integer> iterator, List<Object> log)
      throws IOException {
    if (iterator instanceof Cursor cursor) {
      log.add(cursor.position());
      cursor.close();
    } else if (iterator instanceof ListIterator<Integer> both) {
      log.add(both.previous());
    } else if (iterator instanceof PrimitiveIterator.OfInt ints) {
      log.add(ints.nextInt());
    }
  }

  private static Cursor cursor(int size, List<Object> log) {
    return new Cursor() {
      int position;

      @Override
      public int position() {
        return position;
      }

      @Override
      public boolean hasNext() {
        log.add("asked");
        return position < size;
      }

      @Override
      public Integer next() {
        // As Kotlin does, which has no checked exceptions.
        return position == 3
            ? IteratorDifferentialTest.<RuntimeException>raise(new IOException())
            : position++;
      }

      @Override
      public void close() throws IOException {
        log.add("closed");
        if (position == 2) {
          throw new IOException();
        }
      }
    };
  }

  @SuppressWarnings("unchecked")
  private static <X extends Exception> int raise(Exception failure) throws X {
    throw (X) failure;
  }
}
