package dev.spanmint.soak.adapters;

import dev.spanmint.Spanmint;
import dev.spanmint.soak.Fate;
import dev.spanmint.soak.Node;
import dev.spanmint.soak.Turn;
import java.util.Iterator;

/** An agent that calls a provider's client, runs a tool, and then reads a stream. */
abstract class ClientScenario extends Scenario {
  final Spanmint spanmint = ledger.getSpanmint();
  final StandIn standIn;
  private final String spanName;
  private final boolean canBeAbandoned;

  ClientScenario(Format format, String spanName, boolean canBeAbandoned) {
    this.standIn = new StandIn(format, format);
    this.spanName = spanName;
    this.canBeAbandoned = canBeAbandoned;
  }

  abstract void call(String prompt, boolean async);

  abstract void stream(String prompt, Fate fate);

  @Override
  final void take(long number) {
    Turn turn = new Turn(number, canBeAbandoned);
    // The agent goes on after a stream that it has closed or dropped.
    Fate agents = turn.getFate() == Fate.FAILS ? Fate.FAILS : Fate.SUCCEEDS;
    Node expected = turn.expectedAgent("a", agents, expectedLoop(turn, spanName));
    standIn.during(turn, () -> expect(turn, expected, () -> work(turn)));
  }

  private void work(Turn turn) {
    turn.agent(spanmint)
        .run(
            agent -> {
              call(StandIn.firstPrompt(turn.getNumber()), turn.flipCoin());
              spanmint.tool("t").costUsd(Turn.TOOL_USD).run(tool -> {});
              stream(StandIn.lastPrompt(turn.getNumber()), turn.getFate());
            });
  }

  /** Reads a stream to its end, or else closes or drops it after one event. */
  static void read(Iterator<?> events, AutoCloseable stream, Fate fate) {
    events.next();
    if (fate == Fate.SUCCEEDS) {
      events.forEachRemaining(event -> {});
    }
    if (fate != Fate.IS_ABANDONED) {
      try {
        stream.close();
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
