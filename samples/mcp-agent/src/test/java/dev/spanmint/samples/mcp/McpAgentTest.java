package dev.spanmint.samples.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.fixtures.SampleRun;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class McpAgentTest {
  @Test
  void theTreeMarksTheHandshakeOfTheFirstTripOnly() throws Exception {
    SampleRun run = SampleRun.of(Main.class, Map.of());

    assertThat(run.exitCode()).as(run.err()).isZero();
    List<String> names = run.untimedLines().stream().map(McpAgentTest::withoutUsage).toList();
    assertThat(names)
        .startsWith(
            "invoke_agent trip-planner",
            "├─ chat claude-sonnet-5",
            "├─ execute_tool check_calendar",
            "├─ execute_tool find_trains",
            "│  ├─ initialize",
            "│  └─ notifications/initialized",
            "├─ invoke_agent hotel-scout")
        .containsOnlyOnce("│  ├─ initialize")
        .contains("Friday is free: take the 09:12 to Turin, and a room at the Turin Station Hotel.")
        .contains("tools/call find_trains")
        .anyMatch(line -> line.endsWith(" retrieval timetable"));
    assertThat(run.out()).containsPattern("├─ initialize .*◀ most of the time");
  }

  private static String withoutUsage(String line) {
    return line.replaceAll(" +[\\d,]+ in .*", "");
  }
}
