package dev.spanmint.samples.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.fixtures.SampleRun;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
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
}
