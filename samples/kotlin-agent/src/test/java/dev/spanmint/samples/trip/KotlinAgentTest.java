package dev.spanmint.samples.trip;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.fixtures.SampleRun;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class KotlinAgentTest {
  @Test
  void printsOneTraceWithBothAgentsAndTheAdvice() throws Exception {
    SampleRun run = SampleRun.of(MainKt.class, Map.of());

    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(run.untimedLines())
        .containsExactly(
            "invoke_workflow weekend-trip  530 in  25 out  $0.013100",
            "├─ invoke_agent trip-planner  320 in  14 out  $0.007800",
            "│  ├─ execute_tool get_weather",
            "│  ├─ execute_tool get_weather",
            "│  └─ chat claude-sonnet-5  320 in  14 out  $0.007800",
            "└─ invoke_agent packer  210 in  11 out  $0.005300",
            "   ├─ execute_tool get_baggage_allowance",
            "   └─ chat claude-sonnet-5  210 in  11 out  $0.005300",
            "",
            "Go to Cairo, where it is 24 degrees. Pack a hat and light shirts.");
  }
}
