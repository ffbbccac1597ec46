package dev.spanmint.samples.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.samples.kit.SampleRun;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SpringAgentTest {
  @Test
  void printsBothAnswersAndATreeWithTotalsForEach() throws Exception {
    SampleRun run = SampleRun.of(Main.class, Map.of());

    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(run.untimedLines())
        .contains(
            "Order 1042 left the depot this morning.", "Order 1043 left the depot this morning.")
        .filteredOn(line -> line.startsWith("invoke_agent"))
        .containsExactly(
            "invoke_agent order-desk  925 in  55 out  $0.002400",
            "invoke_agent order-desk  925 in  55 out  $0.002400");
    assertThat(run.untimedLines())
        .filteredOn(line -> line.contains("execute_tool track"))
        .hasSize(2);
  }
}
