package dev.spanmint.soak.adapters;

import dev.spanmint.soak.Fate;
import dev.spanmint.soak.Ledger;
import dev.spanmint.soak.Node;
import dev.spanmint.soak.Turn;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Turns through one adapter. */
abstract class Scenario implements AutoCloseable {
  final Ledger ledger = new Ledger();

  abstract void take(long number);

  /** What the library holds on to for each turn, on average, with or without Spanmint. */
  long bytesKeptByLibrary() {
    return 0;
  }

  @Override
  public abstract void close();

  /** Returns once the turn's spans have ended, unless one is left to the garbage collector. */
  final void expect(Turn turn, Node expected, Runnable work) {
    Future<?> settled = ledger.expect(turn, expected, () -> runAsPlanned(turn, work));
    if (turn.getFate() != Fate.IS_ABANDONED) {
      try {
        settled.get(1, TimeUnit.MINUTES);
      } catch (Exception e) {
        throw new IllegalStateException("A span has not ended. " + ledger.describe(turn), e);
      }
    }
  }

  private static void runAsPlanned(Turn turn, Runnable work) {
    try {
      work.run();
    } catch (RuntimeException e) {
      if (turn.getFate() == Fate.FAILS) {
        return;
      }
      throw e;
    }
    if (turn.getFate() == Fate.FAILS) {
      throw new IllegalStateException("The failure did not reach the caller");
    }
  }

  /** Only a stream can be cancelled or dropped. */
  static boolean blocks(Turn turn) {
    return (turn.getFate() == Fate.SUCCEEDS || turn.getFate() == Fate.FAILS) && turn.flipCoin();
  }

  /** A call, the tool, and the call that meets the turn's fate. Only a whole call has figures. */
  static List<Node> expectedLoop(Turn turn, String call) {
    Node whole = turn.expectedCall(call);
    Node last = turn.getFate() == Fate.SUCCEEDS ? whole : new Node(call, turn.getFate());
    return List.of(whole, turn.expectedTool(), last);
  }
}
