package dev.spanmint.replies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.spanmint.SpanmintBuilder;
import dev.spanmint.fixtures.Row;
import dev.spanmint.fixtures.RowServer;
import dev.spanmint.fixtures.Telemetry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** One reply gives one figure, whichever client or framework fetched it. */
@Tag("slow")
class RepliesTest {
  private static final RowServer SERVER = new RowServer();
  private static final Clients CLIENTS = new Clients(SERVER.url());

  @AfterAll
  static void close() {
    CLIENTS.close();
    SERVER.close();
  }

  static List<Arguments> eachRowThroughEachReceiver() throws IOException {
    List<Receiver> receivers = new ArrayList<>(CLIENTS.receivers());
    receivers.addAll(LangChain4jModels.receivers(CLIENTS));
    List<Arguments> cases = new ArrayList<>();
    for (Row row : Row.all()) {
      List<Receiver> able = receivers.stream().filter(each -> each.takes().test(row)).toList();
      assertThat(able).as("Receivers of: %s", row).isNotEmpty();
      able.forEach(receiver -> cases.add(Arguments.of(row, receiver)));
    }
    return cases;
  }

  @ParameterizedTest(name = "{0}, through {1}")
  @MethodSource("eachRowThroughEachReceiver")
  void givesTheFiguresOfTheTable(Row row, Receiver receiver) {
    Telemetry telemetry = new Telemetry();
    SpanmintBuilder spanmint = telemetry.builder();
    if (row.provider() != null) {
      spanmint.provider(RowServer.HOST, row.provider());
    }
    SERVER.answerWith(row);

    Throwable thrown = catchThrowable(() -> receiver.fetch().accept(spanmint.build(), row));

    if (row.status() == 200) {
      assertThat(thrown).as("%s, through %s", row, receiver).isNull();
    }
    assertThat(Row.figures(telemetry.onlySpan()))
        .as("%s, through %s", row, receiver)
        .isEqualTo(row.gives());
  }
}
