package dev.spanmint.testing;

/** AssertJ assertions on a turn. The import can stand beside that of AssertJ's own. */
public final class SpanmintAssertions {
  private SpanmintAssertions() {}

  /** Starts assertions on a turn. Each failure shows the turn's tree. */
  public static TurnAssert assertThat(RecordedTurn turn) {
    return new TurnAssert(turn);
  }
}
