package dev.spanmint.gemini;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.Tool;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanId;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.Test;

/** Each request is a child of its caller's span, whichever thread makes it. */
public class ParentsTest extends ClientFixture {
  private static final String CALL =
      reply("{'functionCall':{'name':'weather','args':{'city':'Cairo'}}}", USAGE);

  private static volatile String seenByFunction = "";

  public static String weather(String city) {
    seenByFunction = Span.fromContext(GeminiTracing.callersContext()).getSpanContext().getSpanId();
    return "Dry in " + city;
  }

  private static GenerateContentConfig withFunction() throws NoSuchMethodException {
    return GenerateContentConfig.builder()
        .tools(Tool.builder().functions(ParentsTest.class.getMethod("weather", String.class)))
        .build();
  }

  private String idOf(String agent) {
    return telemetry.span("invoke_agent " + agent).getSpanId();
  }

  private Map<String, Long> callsByParent() {
    return telemetry.spans().stream()
        .filter(span -> span.getName().startsWith("generate_content"))
        .collect(groupingBy(SpanData::getParentSpanId, counting()));
  }

  @Test
  void eachRoundOfFunctionCallingHasASpan() throws Exception {
    GenerateContentConfig config = withFunction();
    server.reply(CALL).reply(HELLO);

    spanmint.agent("a").run(agent -> client.models.generateContent(MODEL, "Rain?", config));

    assertThat(server.requests().get(1).body()).contains("Dry in Cairo");
    assertThat(callsByParent()).isEqualTo(Map.of(idOf("a"), 2L));
    assertThat(telemetry.attributes("invoke_agent a")).containsValue(0.0031);
  }

  @Test
  void asynchronousRoundsStayWithTheirCaller() throws Exception {
    GenerateContentConfig config = withFunction();

    for (String name : new String[] {"a", "b"}) {
      server.reply(CALL).reply(CALL).reply(HELLO);
      spanmint
          .agent(name)
          .run(agent -> client.async.models.generateContent(MODEL, "Rain?", config).join());
    }

    assertThat(callsByParent()).isEqualTo(Map.of(idOf("a"), 3L, idOf("b"), 3L));
    assertThat(seenByFunction).isEqualTo(idOf("b"));
    assertThat(CompletableFuture.supplyAsync(GeminiTracing::callersContext).join())
        .isSameAs(Context.root());
  }

  @Test
  void anAsynchronousAnswerThatIsContinuedStaysWithItsCaller() {
    server.reply(HELLO.replace("'STOP'", "'CONTINUATION','continuationToken':'AAAA'")).reply(HELLO);

    spanmint.agent("a").run(agent -> client.async.models.generateContent(MODEL, "Hi", null).join());

    assertThat(callsByParent()).isEqualTo(Map.of(idOf("a"), 2L));
  }

  @Test
  void anAsynchronousStreamStaysWithItsCaller() {
    server.stream(CHUNKS);

    spanmint
        .agent("a")
        .run(
            agent ->
                client
                    .async
                    .chats
                    .create(MODEL)
                    .sendMessageStream("Hi")
                    .join()
                    .forEach(chunk -> {}));

    assertThat(callsByParent()).isEqualTo(Map.of(idOf("a"), 1L));
  }

  @Test
  void aSharedThreadDoesNotLendOneCallersSpanToAnother() {
    assertThat(ForkJoinPool.getCommonPoolParallelism()).as("set in the POM").isEqualTo(2);
    for (int i = 0; i < 5; i++) {
      server.reply(HELLO).reply(HELLO);
      spanmint
          .agent("a")
          .run(agent -> client.async.models.generateContent(MODEL, "Hi", null).join());
      CompletableFuture.runAsync(() -> client.models.generateContent(MODEL, "Hi", null)).join();
    }

    assertThat(callsByParent()).hasSize(6).containsEntry(SpanId.getInvalid(), 5L);
  }
}
