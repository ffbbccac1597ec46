package dev.spanmint.springai;

import static dev.spanmint.springai.Turns.answer;
import static dev.spanmint.springai.Turns.events;
import static dev.spanmint.springai.Turns.whole;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.genai.Client;
import dev.spanmint.Spanmint;
import dev.spanmint.fixtures.FakeProvider;
import dev.spanmint.fixtures.Telemetry;
import io.micrometer.common.KeyValue;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.observation.ObservationFilter;
import io.micrometer.observation.ObservationRegistry;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.document.Document;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.image.ImageModel;
import org.springframework.ai.image.ImagePrompt;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.vectorstore.SimpleVectorStore;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.boot.WebApplicationType;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.Disposable;
import reactor.core.publisher.Hooks;

/** An application that has no annotation of Spanmint's, and calls none of its code. */
@Timeout(180)
class TracesTest {
  private static final String CHAT = "chat .*";
  private static final String POST = "(?i)(http )?post.*";
  private static final String AGENT = "invoke_agent chat_client";
  private static final String CALL =
      "'tool_calls':[{'index':0,'id':'call_1','type':'function','function':{'name':'weather','arguments':'{\\'city\\':\\'%s\\'}'}}]";

  private static final FakeProvider PROVIDER = new FakeProvider();
  private static final Application APP =
      new Application(
          PROVIDER.url(),
          WebApplicationType.REACTIVE,
          beans -> {
            beans.registerBean(RouterFunction.class, TracesTest::route);
            beans.registerBean(
                Desk.class,
                () ->
                    new Desk(Version.IN_USE.openAiModel(PROVIDER.url(), ObservationRegistry.NOOP)));
            beans.registerBean(
                ChatClient.class,
                () -> ChatClient.create(beans.getBean("openAiChatModel", ChatModel.class)));
            beans.registerBean(
                ObservationFilter.class,
                () -> observed -> observed.addHighCardinalityKeyValue(KeyValue.of("team", "blue")));
          },
          "spanmint.providers[127.0.0.1]=openai",
          "spanmint.profiles=langfuse",
          "spring.ai.openai.chat.options.model=gpt-5",
          "spring.ai.openai.embedding.options.model=text-embedding-3-small",
          "spring.ai.ollama.chat.options.model=gpt-oss");

  static class Tools {
    @Tool(description = "Current weather in a city")
    String weather(String city) {
      if (city.equals("Atlantis")) {
        throw new IllegalArgumentException("No such city: " + city);
      }
      return "Sunny in " + city;
    }
  }

  private static RouterFunction<ServerResponse> route() {
    return RouterFunctions.route()
        .GET(
            "/ask",
            request ->
                ServerResponse.ok().body(withTools("openAi").stream().content(), String.class))
        .build();
  }

  @AfterAll
  static void stop() {
    APP.close();
    PROVIDER.close();
  }

  @AfterEach
  void leavesNothingBehind() {
    Hooks.disableAutomaticContextPropagation();
    assertThat(APP.takeSpans()).isEmpty();
    assertThat(Context.current()).isSameAs(Context.root());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void toolLoopHasTotals(boolean streamed) {
    scriptLoop(streamed, "Cairo");

    assertThat(answer(withTools("openAi"), streamed)).isEqualTo("Take a hat");

    Trace trace = assertWholeLoop();
    assertThat(trace.spans().toString()).doesNotContain("Cairo", "Take a hat");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void streamUnderWebFluxIsOneTrace(boolean automaticPropagation) throws Exception {
    if (automaticPropagation) {
      Hooks.enableAutomaticContextPropagation();
    }
    scriptLoop(true, "Cairo");

    HttpRequest ask = HttpRequest.newBuilder(URI.create(APP.url() + "/ask")).build();
    assertThat(HttpClient.newHttpClient().send(ask, HttpResponse.BodyHandlers.ofString()).body())
        .isEqualTo("Take a hat");

    Trace trace = assertWholeLoop();
    assertThat(trace.parentOf(trace.one(AGENT)).getName()).isEqualTo("http get /ask");
    assertThat(trace.all(POST)).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void captureAndProfilesApply(boolean streamed) {
    scriptLoop(streamed, "Cairo");

    try (Scope turn = spanmint().scope().user("u-7").captureContent(true).makeCurrent()) {
      answer(withTools("openAi"), streamed);
    }

    Trace trace = assertWholeLoop();
    assertThat(trace.all(CHAT))
        .extracting(Telemetry::attributes)
        .allSatisfy(
            chat -> {
              assertThat(chat).containsEntry("user.id", "u-7");
              assertThat(chat.get("gen_ai.input.messages").toString()).contains("Rain?");
              assertThat(chat.get("langfuse.observation.input").toString()).contains("Rain?");
            });
    Map<String, Object> tool = trace.attributes("execute_tool weather");
    assertThat(tool.get("gen_ai.tool.call.arguments").toString()).contains("Cairo");
    assertThat(tool.get("gen_ai.tool.call.result").toString()).contains("Sunny in Cairo");
    assertThat(trace.attributes(AGENT).get("gen_ai.output.messages").toString())
        .contains("Take a hat");
  }

  @Test
  void memoryNamesTheConversation() {
    scriptLoop(false, "Cairo");

    withTools("openAi")
        .advisors(memory -> memory.param(ChatMemory.CONVERSATION_ID, "c-1"))
        .call()
        .content();

    assertThat(assertWholeLoop().all("(chat|execute_tool) .*"))
        .extracting(span -> Telemetry.attributes(span).get("gen_ai.conversation.id"))
        .containsExactly("c-1", "c-1", "c-1");
  }

  @Test
  void toolWhoseExceptionSpringAiSwallowsHasFailed() {
    scriptLoop(false, "Atlantis");

    assertThat(answer(withTools("openAi"), false)).isEqualTo("Take a hat");

    Trace trace = assertWholeLoop();
    assertThat(trace.attributes("execute_tool weather"))
        .containsEntry("error.type", "java.lang.IllegalArgumentException");
    assertThat(trace.spans().toString()).doesNotContain("Atlantis");
  }

  @Test
  void modelThatIsNoBeanIsTracedToo() {
    scriptLoop(false, "Cairo");
    var model = Version.IN_USE.openAiModel(PROVIDER.url(), APP.bean(ObservationRegistry.class));

    APP.client(model).prompt("Rain?").tools(new Tools()).call().content();

    assertThat(new Trace(APP.takeSpans()).attributes(AGENT))
        .containsEntry("spanmint.total.cost_usd", 0.002715);
  }

  /** Builds its client as Spring AI's manual does where there are several models. */
  static class Desk {
    final ChatClient client;

    Desk(ChatModel model) {
      client = ChatClient.create(model);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void beansThatWereGivenNoRegistryAreTraced(boolean streamed) {
    long timed = timedBySpringAi();
    for (ChatClient client : List.of(APP.bean(Desk.class).client, APP.bean(ChatClient.class))) {
      scriptLoop(streamed, "Cairo");

      assertThat(answer(client.prompt("Rain?").tools(new Tools()), streamed))
          .isEqualTo("Take a hat");

      Trace trace = new Trace(APP.takeSpans());
      assertThat(trace.attributes(AGENT)).containsEntry("spanmint.total.cost_usd", 0.002715);
      assertThat(trace.all(CHAT)).hasSize(2);
      assertThat(trace.all("execute_tool weather")).hasSize(1);
    }
    assertThat(timedBySpringAi()).isEqualTo(timed);
  }

  private static long timedBySpringAi() {
    return APP.bean(MeterRegistry.class).find("spring.ai.chat.client").timers().stream()
        .mapToLong(timer -> timer.count())
        .sum();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void refusalByAModelWithNoReaderLeavesTheTotalsWhole(boolean streamed) {
    PROVIDER.reply(404, "{'error':'No such model'}");

    assertThatThrownBy(() -> answer(client("ollama").prompt("Hello"), streamed))
        .isInstanceOf(RuntimeException.class);

    assertThat(new Trace(APP.takeSpans()).attributes(AGENT))
        .containsKey("error.type")
        .doesNotContainKey("spanmint.total.partial");
  }

  @Test
  void openStreamOfOneUserDoesNotTakeTheNextRequestOnItsThread() throws Exception {
    PROVIDER.streamThenStall(List.of("{}"));
    int before = PROVIDER.requests().size();
    Disposable open;
    try (Scope turn = spanmint().scope().user("ann").makeCurrent()) {
      open =
          APP.model("ollamaChatModel").stream(new Prompt("Hello")).subscribe(any -> {}, any -> {});
    }
    while (PROVIDER.requests().size() == before && !open.isDisposed()) {
      Thread.sleep(5);
    }
    PROVIDER.reply("{'candidates':[{'finishReason':'STOP','content':{'parts':[{'text':'Hi'}]}}]}");

    try (Scope turn = spanmint().scope().user("bob").makeCurrent()) {
      APP.bean(Client.class).models.generateContent("gemini-2.5-flash", "Hello", null);
    }
    open.dispose();

    assertThat(APP.takeSpans())
        .filteredOn(span -> span.getName().matches("(chat|generate_content) .*"))
        .extracting(span -> span.getName() + " for " + Telemetry.attributes(span).get("user.id"))
        .containsExactlyInAnyOrder(
            "chat gpt-oss for ann", "generate_content gemini-2.5-flash for bob");
  }

  @Test
  void modelThatNothingReachesHasTokensAndTheReasonForNoCost() {
    PROVIDER.reply(whole("'content':'Hi'", "stop", 2000));

    Version.IN_USE.openAiModel(PROVIDER.url(), APP.bean(ObservationRegistry.class)).call("Hello");

    assertThat(
            Telemetry.attributes(
                APP.takeSpans().stream()
                    .filter(s -> s.getName().matches(CHAT))
                    .findAny()
                    .orElseThrow()))
        .containsEntry("gen_ai.usage.input_tokens", 2000L)
        .containsEntry("spanmint.unpriced_reason", "incomplete_usage");
  }

  @Test
  void retriedRefusalLeavesTheTotalsWhole() {
    PROVIDER
        .reply(429, "{'error':{'message':'Slow down'}}")
        .reply(whole("'content':'Hi'", "stop", 2000));

    assertThat(client("openAi").prompt("Hello").call().content()).isEqualTo("Hi");

    assertThat(new Trace(APP.takeSpans()).attributes(AGENT))
        .containsEntry("spanmint.total.input_tokens", 2000L)
        .doesNotContainKey("spanmint.total.partial");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void refusalThatEchoesThePromptIsNotExported(boolean streamed) {
    PROVIDER.reply(400, "{'error':{'message':'Cannot keep my secret'}}");

    assertThatThrownBy(() -> answer(client("openAi").prompt("Keep my secret"), streamed))
        .isInstanceOf(RuntimeException.class);

    Trace trace = new Trace(APP.takeSpans());
    assertThat(trace.one(CHAT).getStatus().getStatusCode()).isEqualTo(StatusCode.ERROR);
    assertThat(trace.attributes(AGENT)).doesNotContainKey("spanmint.total.partial");
    assertThat(trace.spans().toString()).doesNotContain("my secret");
  }

  @Test
  void cancelledStreamEndsEachSpanAndIsNoError() {
    String piece = "{'id':'c','model':'gpt-5','choices':[{'index':0,'delta':{'content':'Hi'}}]}";
    PROVIDER.streamThenStall(List.of(piece, piece, piece));

    assertThat(client("openAi").prompt("Hello").stream().content().blockFirst()).isEqualTo("Hi");

    Trace trace = new Trace(APP.takeSpans());
    assertThat(trace.attributes(CHAT)).containsEntry("spanmint.cancelled", true);
    assertThat(trace.attributes(AGENT))
        .containsEntry("spanmint.cancelled", true)
        .containsEntry("spanmint.total.partial", true);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void ollamaHasTokensAndContentAndNoCost(boolean streamed) {
    String reply =
        "{'model':'gpt-oss','created_at':'2026-12-31T00:00:00Z','done':true,'done_reason':'stop','prompt_eval_count':%d,'eval_count':%d,'message':{'role':'assistant',%s}}";
    String call =
        "'content':'','tool_calls':[{'id':'1','function':{'name':'weather','arguments':{'city':'Cairo'}}}]";
    PROVIDER
        .reply(reply.formatted(100, 10, call))
        .reply(reply.formatted(200, 20, "'content':'Take a hat'"));

    try (Scope turn = spanmint().scope().captureContent(true).makeCurrent()) {
      assertThat(answer(withTools("ollama"), streamed)).isEqualTo("Take a hat");
    }

    Trace trace = new Trace(APP.takeSpans());
    assertThat(trace.attributes(AGENT))
        .containsEntry("spanmint.total.input_tokens", 300L)
        .containsEntry("spanmint.total.output_tokens", 30L)
        .doesNotContainKey("spanmint.total.cost_usd");
    assertThat(trace.all(CHAT))
        .hasSize(2)
        .extracting(Telemetry::attributes)
        .allMatch(chat -> chat.get("gen_ai.provider.name").equals("ollama"))
        .anyMatch(chat -> chat.get("gen_ai.input.messages").toString().contains("Sunny in Cairo"));
  }

  @Test
  void searchIsARetrievalWithItsEmbeddingsBelow() {
    VectorStore store =
        SimpleVectorStore.builder(APP.bean("openAiEmbeddingModel", EmbeddingModel.class))
            .observationRegistry(APP.bean(ObservationRegistry.class))
            .build();
    String vector =
        "{'object':'list','model':'text-embedding-3-small','data':[{'object':'embedding','index':0,'embedding':[1.0,0.0]}],'usage':{'prompt_tokens':1000,'total_tokens':1000}}";
    // Spring AI asks for one more, to learn their length.
    for (int i = 0; i < 4; i++) {
      PROVIDER.reply(vector);
    }
    store.add(List.of(new Document("d-1", "Hats", Map.of())));
    APP.takeSpans();

    assertThat(store.similaritySearch("my secret")).hasSize(1);
    Trace quiet = new Trace(APP.takeSpans());
    try (Scope turn = spanmint().scope().captureContent(true).makeCurrent()) {
      store.similaritySearch("my secret");
    }
    Trace captured = new Trace(APP.takeSpans());

    assertThat(quiet.parentOf(quiet.one("embeddings .*"))).isEqualTo(quiet.one("retrieval.*"));
    assertThat(quiet.attributes("embeddings .*")).containsEntry("spanmint.cost_usd", 0.00002);
    assertThat(quiet.spans().toString()).doesNotContain("my secret");
    assertThat(captured.attributes("retrieval.*"))
        .containsEntry("gen_ai.retrieval.query.text", "my secret")
        .hasEntrySatisfying(
            "gen_ai.retrieval.documents", found -> assertThat(found.toString()).contains("d-1"));
  }

  @Test
  void imageLeavesTheTotalsPartial() {
    PROVIDER.reply("{'created':1,'data':[{'url':'https://example.com/hat.png'}]}");
    ImageModel painter = APP.bean("openAiImageModel", ImageModel.class);

    spanmint().agent("a").run(agent -> painter.call(new ImagePrompt("A hat")));

    assertThat(new Trace(APP.takeSpans()).attributes("invoke_agent a"))
        .containsEntry("spanmint.total.partial", true);
  }

  private static Trace assertWholeLoop() {
    Trace trace = new Trace(APP.takeSpans());
    assertThat(trace.attributes(AGENT))
        .containsEntry("spanmint.total.input_tokens", 5000L)
        .containsEntry("spanmint.total.output_tokens", 20L)
        .containsEntry("spanmint.total.cost_usd", 0.002715)
        .doesNotContainKey("spanmint.total.partial");
    assertThat(trace.all(CHAT)).hasSize(2);
    assertThat(trace.all(POST)).extracting(trace::parentOf).isSubsetOf(trace.all(CHAT));
    assertThat(trace.parentOf(trace.one("execute_tool weather")).getName()).doesNotMatch(CHAT);
    assertThat(trace.all("(chat|execute_tool|invoke_agent) .*"))
        .as("tags of the application's own")
        .allSatisfy(
            (SpanData span) ->
                assertThat(Telemetry.attributes(span)).containsEntry("team", "blue"));
    assertThat(PROVIDER.requests().toString()).doesNotContainIgnoringCase("spanmint");
    return trace;
  }

  private static void scriptLoop(boolean streamed, String city) {
    String call = CALL.formatted(city);
    if (streamed) {
      PROVIDER.stream(events(call, "tool_calls", 2000)).stream(
          events("'content':'Take a hat'", "stop", 3000));
    } else {
      PROVIDER
          .reply(whole(call, "tool_calls", 2000))
          .reply(whole("'content':'Take a hat'", "stop", 3000));
    }
  }

  private static ChatClient.ChatClientRequestSpec withTools(String provider) {
    return client(provider).prompt("Rain?").tools(new Tools());
  }

  private static ChatClient client(String provider) {
    return APP.client(APP.model(provider + "ChatModel"));
  }

  private static Spanmint spanmint() {
    return APP.bean(Spanmint.class);
  }
}
