package dev.spanmint.report;

import static dev.spanmint.report.Otlp.chat;
import static dev.spanmint.report.Otlp.line;
import static dev.spanmint.report.Otlp.span;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageWriterTest {
  @TempDir Path folder;

  @Test
  void holdsASpansTextAndItsLogEventsOnceAndAsText() throws IOException {
    String log =
        "{\"resource\":{},\"scopeLogs\":[{\"logRecords\":[{\"eventName\":\"logged\",\"traceId\":\""
            + "0".repeat(31)
            + "1\",\"spanId\":\"0000000000000001\"}]}]}\n";

    String page = page((line(chat(1, 1, 0, 1, "note", "</script><!--")) + log).repeat(2));

    assertThat(page)
        .contains("\\u003c/script>\\u003c!--")
        .containsOnlyOnce("\"name\":\"logged\"")
        .doesNotContain("</script><!--", "<script src", "<link rel=\"stylesheet\"");
  }

  @Test
  void offersTheKeysThatATurnsSpansShare() throws IOException {
    String page =
        page(
            line(
                span(1, 1, 0, 9, "invoke_agent", "tenant.id", "a"),
                chat(1, 2, 1, 1, "tenant.id", "a", "attempt", 1)));

    assertThat(page)
        .contains("{\"name\":\"tenant.id\",\"rows\"")
        .doesNotContain("{\"name\":\"attempt\"");
  }

  @Test
  void aFullPageKeepsExactTotalsAndTheDearestSlowestAndFailed() throws IOException {
    StringBuilder text = new StringBuilder();
    for (int turn = 1; turn <= Selection.MAX_TURNS; turn++) {
      text.append(line(chat(turn, 1, 0, 0.001)));
    }
    text.append(
        line(
            chat(0xd000, 1, 0, 2),
            span(0xe000, 1, 0, 900, "plan"),
            span(0xf000, 1, 0, 1, "plan", "error.type", "x")));

    assertThat(page(text.toString()))
        .contains(
            "\"kept\":{\"turns\":5000,\"of\":5003}",
            "\"input\":5001000,\"output\":500100,\"cost\":7.0,")
        .contains("\"p99\":5.0,\"max\":900.0", "0d000\">[", "0e000\">[", "0f000\">[");
  }

  @Test
  void aDamagedLineLeavesWholeOnlyTheTurnsThatStateTheirTotals() throws IOException {
    String stated = line(span(1, 1, 0, 9, "invoke_agent", "spanmint.total.cost_usd", 0.25));

    assertThat(page(stated + line(chat(2, 1, 0, 0.5)) + stated.substring(0, 99)))
        .contains("\"lacksSpans\":true", "\"partial\":[true,true]")
        .containsPattern("\"totals\":\\{[^}]*\"cost\":0.75,\"partial\":true")
        .containsPattern("\"failed\":false[^}]*\"cost\":0.25,\"partial\":false")
        .containsPattern("\"failed\":false[^}]*\"cost\":0.5,\"partial\":true");
  }

  private String page(String text) throws IOException {
    Path page = folder.resolve("new/page.html");
    Run run = Run.of(Files.writeString(folder.resolve("traces.jsonl"), text), "-o", page);
    assertThat(run.out()).as(run.err()).contains("Wrote " + page);
    return Files.readString(page);
  }
}
