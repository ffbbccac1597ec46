package dev.spanmint.testing;

import static dev.spanmint.testing.SpanmintAssertions.assertThat;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.Spanmint;
import java.util.concurrent.CyclicBarrier;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
@ExtendWith(SpanmintExtension.class)
class ParallelTest {
  private static final int TESTS = 4;
  private static final CyclicBarrier ALL_IN_A_TURN = new CyclicBarrier(TESTS);

  @RepeatedTest(TESTS)
  void testsThatOverlapSeeOnlyTheirOwnTurn(TraceRecorder recorder, RepetitionInfo repetition)
      throws Exception {
    Spanmint spanmint = recorder.spanmint();
    String tool = "tool" + repetition.getCurrentRepetition();

    spanmint
        .agent("helper")
        .run(agent -> spanmint.tool(tool).run(call -> ALL_IN_A_TURN.await(30, SECONDS)));

    assertThat(recorder.turns()).hasSize(1);
    assertThat(recorder.lastTurn()).calledToolsExactly(tool).hasNoErrors();
  }
}
