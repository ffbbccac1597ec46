package dev.spanmint.springai;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.Spanmint;
import dev.spanmint.fixtures.Row;
import dev.spanmint.fixtures.RowServer;
import dev.spanmint.fixtures.Telemetry;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.boot.WebApplicationType;
import reactor.core.publisher.Hooks;

/** Users whose streams share a model's threads and connections keep their own ids and content. */
@Timeout(180)
class UsersTest {
  private static final int USERS = 24;
  private static final RowServer SERVER = new RowServer();
  private static final Application APP =
      new Application(SERVER.url(), WebApplicationType.NONE, beans -> {});

  @AfterAll
  static void stop() {
    Hooks.disableAutomaticContextPropagation();
    APP.close();
    SERVER.close();
  }

  static List<Arguments> eachModelWithAStream() throws IOException {
    List<Arguments> cases = new ArrayList<>();
    for (String format : List.of("openai-chat", "anthropic", "gemini", "converse")) {
      Row row =
          Row.all().stream()
              .filter(each -> each.format().equals(format) && each.isStream())
              .findFirst()
              .orElseThrow();
      for (String model : Version.IN_USE.modelsFor(row)) {
        Stream.of(false, true).forEach(automatic -> cases.add(Arguments.of(row, model, automatic)));
      }
    }
    return cases;
  }

  @ParameterizedTest(name = "{1}, automatic propagation {2}")
  @MethodSource("eachModelWithAStream")
  void eachHasOneTraceOfTheirOwn(Row row, String bean, boolean automatic) {
    if (automatic) {
      Hooks.enableAutomaticContextPropagation();
    } else {
      Hooks.disableAutomaticContextPropagation();
    }
    SERVER.answerWith(row);
    ChatModel model = APP.model(bean);
    ChatClient client = APP.client(model);

    List<CompletableFuture<?>> answers = new ArrayList<>();
    for (int user = 0; user < USERS; user++) {
      Prompt prompt = new Prompt("From <" + user + ">", Version.IN_USE.options(model, row.model()));
      var turn = APP.bean(Spanmint.class).scope().user("" + user).captureContent(user % 2 == 0);
      try (Scope current = turn.makeCurrent()) {
        answers.add(client.prompt(prompt).stream().chatResponse().then().toFuture());
      }
    }
    answers.forEach(CompletableFuture::join);

    Map<String, List<SpanData>> traces =
        APP.takeSpans().stream().collect(groupingBy(SpanData::getTraceId));
    assertThat(traces).hasSize(USERS);
    for (List<SpanData> spans : traces.values()) {
      Trace trace = new Trace(spans);
      Map<String, Object> agent = trace.attributes("invoke_agent .*");
      Map<String, Object> call = trace.attributes("(chat|generate_content) .*");
      int user = Integer.parseInt((String) agent.get("user.id"));
      assertThat(call).containsEntry("user.id", "" + user);
      assertThat(agent.get("spanmint.total.input_tokens")).hasToString(row.gives().get("input"));
      if (user % 2 == 0) {
        assertThat(call.get("gen_ai.input.messages").toString()).contains("From <" + user + ">");
      } else {
        assertThat(spans.stream().map(Telemetry::attributes).toList().toString())
            .doesNotContain("From <");
      }
    }
  }
}
