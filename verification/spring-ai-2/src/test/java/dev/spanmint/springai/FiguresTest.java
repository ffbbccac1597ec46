package dev.spanmint.springai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.spanmint.Spanmint;
import dev.spanmint.fixtures.Row;
import dev.spanmint.fixtures.RowServer;
import dev.spanmint.fixtures.Telemetry;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.boot.WebApplicationType;

/** Each reply of the table gives, through Spring AI, the figures that a wrapped client gives. */
@Timeout(180)
class FiguresTest {
  private static final String MODEL_CALL = "(chat|generate_content) .*";
  private static final RowServer SERVER = new RowServer();
  private static final Map<String, Application> BY_PROVIDER = new HashMap<>();

  @AfterAll
  static void stop() {
    BY_PROVIDER.values().forEach(Application::close);
    SERVER.close();
  }

  static List<Arguments> eachRowThroughEachModel() throws IOException {
    List<Arguments> cases = new ArrayList<>();
    for (Row row : Row.all()) {
      Version.IN_USE.modelsFor(row).forEach(model -> cases.add(Arguments.of(row, model)));
    }
    return cases;
  }

  @ParameterizedTest(name = "{0}, through {1}")
  @MethodSource("eachRowThroughEachModel")
  void modelAloneGivesTheFiguresOfTheTable(Row row, String bean) {
    Application app = applicationFor(row);
    ChatModel model = app.model(bean);

    run(row, () -> ask(model, row));

    assertThat(Row.figures(new Trace(app.takeSpans()).one(MODEL_CALL)))
        .as("%s, through %s", row, bean)
        .isEqualTo(row.gives());
  }

  @ParameterizedTest(name = "{0}, through {1}")
  @MethodSource("eachRowThroughEachModel")
  void agentAboveHasThemInItsTotals(Row row, String bean) {
    Application app = applicationFor(row);
    ChatModel model = app.model(bean);

    run(row, () -> app.bean(Spanmint.class).agent("a").run(agent -> ask(model, row)));

    Trace trace = new Trace(app.takeSpans());
    SpanData call = trace.one(MODEL_CALL);
    Map<String, Object> totals = trace.attributes("invoke_agent a");
    assertThat(Row.figures(call)).as("%s, through %s", row, bean).isEqualTo(row.gives());
    assertThat(totals.get("spanmint.total.input_tokens"))
        .isEqualTo(Telemetry.attributes(call).get("gen_ai.usage.input_tokens"));
    assertThat(totals.containsKey("spanmint.total.cost_usd"))
        .isEqualTo(row.gives().containsKey("cost"));
    assertThat(totals.containsKey("spanmint.total.partial"))
        .as("%s is partial, through %s", row, bean)
        .isEqualTo(row.gives().containsKey("reason"));
  }

  private static Application applicationFor(Row row) {
    return BY_PROVIDER.computeIfAbsent(
        row.provider(),
        provider ->
            new Application(
                SERVER.url(),
                WebApplicationType.NONE,
                beans -> {},
                Stream.ofNullable(provider)
                    .map(name -> "spanmint.providers[" + RowServer.HOST + "]=" + name)
                    .toArray(String[]::new)));
  }

  /** Spring AI cannot parse every reply that a client can. The call is billed all the same. */
  private static void run(Row row, Runnable call) {
    SERVER.answerWith(row);
    Throwable thrown = catchThrowable(call::run);
    if (row.status() != 200) {
      assertThat(thrown).isNotNull();
    }
  }

  private static void ask(ChatModel model, Row row) {
    Prompt prompt = new Prompt("Hello", Version.IN_USE.options(model, row.model()));
    if (row.isStream()) {
      model.stream(prompt).blockLast();
    } else {
      model.call(prompt);
    }
  }
}
