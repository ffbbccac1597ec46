package dev.spanmint.samples.langchain4j;

import static dev.spanmint.testing.SpanmintAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.fixtures.SampleRun;
import dev.spanmint.samples.kit.StandIn;
import dev.spanmint.testing.SpanmintExtension;
import dev.spanmint.testing.TraceRecorder;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@Tag("slow")
@ExtendWith(SpanmintExtension.class)
class ConciergeTest {
  @Test
  void printsOneTreeAndTheAnswer() throws Exception {
    SampleRun run = SampleRun.of(Main.class, Map.of());

    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(run.err()).contains("scripted stand-in").hasLineCount(1);
    assertThat(run.untimedLines())
        .map(line -> line.replaceAll(" +\\$.*", "").replaceAll(" +", " "))
        .containsExactly(
            "invoke_agent Concierge 1,230 in 110 out",
            "├─ retrieval",
            "├─ guardrail NoCardNumbers",
            "├─ chat claude-sonnet-5 540 in 86 out",
            "├─ execute_tool free_rooms",
            "├─ execute_tool free_rooms",
            "└─ chat claude-sonnet-5 690 in 24 out",
            "",
            "3 rooms are free on Friday, and dogs are welcome.");
    assertThat(run.untimedLines().get(0)).contains("$");
  }

  @Test
  void looksUpBothDays(TraceRecorder recorder) throws Exception {
    try (StandIn standIn = StandIn.start(Main::scriptedReply)) {
      Main.concierge(recorder.spanmint(), Main.scripted(standIn)).ask("c-1", "Friday or Saturday?");
    }

    assertThat(recorder.lastTurn())
        .calledTool("free_rooms", Map.of("day", "Friday"))
        .calledTool("free_rooms", Map.of("day", "Saturday"))
        .hasModelCalls(2)
        .usesTokens(1230, 110)
        .costsLessThan(0.01)
        .hasNoErrors();
  }
}
