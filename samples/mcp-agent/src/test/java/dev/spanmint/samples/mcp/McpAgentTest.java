package dev.spanmint.samples.mcp;

import static dev.spanmint.testing.SpanmintAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.anthropic.client.AnthropicClient;
import dev.spanmint.Spanmint;
import dev.spanmint.anthropic.AnthropicTracing;
import dev.spanmint.fixtures.SampleRun;
import dev.spanmint.samples.kit.Claude;
import dev.spanmint.testing.SpanmintExtension;
import dev.spanmint.testing.TraceRecorder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@Tag("slow")
@ExtendWith(SpanmintExtension.class)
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

  @Test
  void theScoutLooksForRoomsInTheCity(TraceRecorder recorder) throws Exception {
    Spanmint spanmint = recorder.spanmint();
    try (Claude connection = Claude.scripted(Dialogue::replyTo)) {
      AnthropicClient claude = AnthropicTracing.wrap(spanmint, connection.client());
      new TracedHotelAgent(spanmint, claude).find("Lyon");
    }

    assertThat(recorder.lastTurn())
        .calledTool("list_rooms", Map.of("city", "Lyon"))
        .hasModelCalls(2)
        .usesTokens(478, 46)
        .costsLessThan(0.001)
        .hasNoErrors();
  }

  private static String withoutUsage(String line) {
    return line.replaceAll(" +[\\d,]+ in .*", "");
  }
}
