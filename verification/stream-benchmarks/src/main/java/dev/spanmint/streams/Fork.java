package dev.spanmint.streams;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javax.management.JMException;

/** Measures rows in this JVM, and prints a line for each {@link Turn}. */
public final class Fork {
  private static final Duration PHASE = Duration.ofMillis(Long.getLong("phase.millis", 1_600));

  private final StandIn provider = new StandIn();
  private final Side untraced = new Side(provider.url(), false);
  private final Side traced = new Side(provider.url(), true);

  private Fork() throws IOException {}

  /** Takes the pattern of the rows. */
  public static void main(String[] args) {
    try {
      Fork fork = new Fork();
      for (Row row : Row.matching(args[0])) {
        // Long calls alone are too few for the JIT compiler to reach what runs once in each.
        fork.takeTurns(row, Row.Size.SMALLEST, 1);
        List<Turn> turns = fork.takeTurns(row, row.full(), 2);
        turns
            .subList(turns.size() / 2, turns.size())
            .forEach(turn -> System.out.println(turn.line()));
      }
    } catch (Throwable failure) {
      failure.printStackTrace();
      System.exit(1);
    }
    System.exit(0); // The server's and the clients' threads would keep the JVM.
  }

  /** The sides also take turns to go first, since the second finds the caches warm. */
  private List<Turn> takeTurns(Row row, Row.Size size, int phases)
      throws InterruptedException, JMException {
    provider.answerWith(row.reply().apply(size.words()));
    String answer = Replies.text(size.words());
    Supplier<String> without = row.setup().call(untraced, size);
    Supplier<String> with = row.setup().call(traced, size);
    List<Turn> turns = new ArrayList<>();
    long end = Long.MAX_VALUE;
    do {
      Turn.Cost first = cost(without, answer);
      Turn.Cost both = cost(with, answer).plus(cost(with, answer));
      turns.add(new Turn(row.name(), first.plus(cost(without, answer)), both));
      traced.check.expectCall(size.words());
      traced.check.expectCall(size.words());
      // The first turn loads the classes, so the clock starts after it.
      end = Math.min(end, System.nanoTime() + phases * PHASE.toNanos());
    } while (System.nanoTime() < end);
    return turns;
  }

  private Turn.Cost cost(Supplier<String> call, String expected) throws JMException {
    long bytesBefore = provider.allocatedByOthers();
    long start = System.nanoTime();
    String answer = call.get();
    long nanos = System.nanoTime() - start;
    if (!answer.equals(expected)) {
      throw new IllegalStateException(
          "The call gave " + answer.length() + " characters, not " + expected.length());
    }
    return new Turn.Cost(nanos, provider.allocatedByOthers() - bytesBefore);
  }
}
