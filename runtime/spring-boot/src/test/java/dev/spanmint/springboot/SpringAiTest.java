package dev.spanmint.springboot;

import static dev.spanmint.semconv.CoreAttributes.ERROR_TYPE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_AGENT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_NAME;
import static dev.spanmint.semconv.SpanmintAttributes.COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_INPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_OUTPUT_TOKENS;
import static io.opentelemetry.sdk.testing.assertj.OpenTelemetryAssertions.assertThat;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.spanmint.ModelPrice;
import dev.spanmint.Spanmint;
import dev.spanmint.Spend;
import dev.spanmint.fixtures.Recording;
import dev.spanmint.reactor.ReactorTracing;
import dev.spanmint.samples.kit.Reply;
import dev.spanmint.samples.kit.Request;
import dev.spanmint.samples.kit.StandIn;
import dev.spanmint.springboot.weather.WeatherApp;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.trace.SpanProcessor;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import reactor.core.publisher.Hooks;

/**
 * A whole application on Boot's own SDK, with Spring AI's Anthropic model and a stand-in server.
 */
@Timeout(120)
@Tag("slow")
class SpringAiTest {
  private static final Recording RECORDING = new Recording();
  private static StandIn server;
  private static ConfigurableApplicationContext application;
  private static WeatherApp.Forecaster forecaster;

  @BeforeAll
  static void start() throws IOException {
    server = StandIn.start(SpringAiTest::reply);
    application =
        new SpringApplicationBuilder(WeatherApp.class)
            .initializers(
                (GenericApplicationContext context) -> {
                  context.registerBean("recording", SpanProcessor.class, () -> RECORDING);
                  context.registerBean(
                      SpanmintCustomizer.class,
                      () -> b -> b.price("anthropic", "test", ModelPrice.perMillionTokens(2, 10)));
                })
            .run(
                "--server.address=127.0.0.1",
                "--server.port=0",
                "--spring.main.banner-mode=off",
                "--logging.level.root=warn",
                "--logging.level.org.springframework.ai=off",
                "--management.tracing.sampling.probability=1",
                "--spring.ai.anthropic.api-key=stand-in",
                "--spring.ai.anthropic.base-url=" + server.baseUrl(),
                "--spring.ai.anthropic.chat.options.model=test");
    forecaster = application.getBean(WeatherApp.Forecaster.class);
  }

  @AfterAll
  static void stop() {
    application.close();
    server.close();
  }

  @AfterEach
  void reset() {
    Hooks.disableAutomaticContextPropagation();
    RECORDING.awaitAllEnded();
    RECORDING.clear();
    assertThat(Context.current()).isSameAs(Context.root());
  }

  /** The question names a tool and a city. */
  private static Reply reply(Request request) {
    if (request.question().startsWith("refuse")) {
      return Reply.error(400, "invalid_request_error", "Cannot " + request.question());
    }
    String[] words = request.question().split("-", -1);
    return request.toolResults().isEmpty() && words.length == 2
        ? Reply.toolCall(words[0], Map.of("city", words[1])).usage(100, 10)
        : Reply.text("It is: " + String.join("", request.toolResults())).usage(200, 20);
  }

  @Test
  @SuppressWarnings("spanmint:UntracedInstance")
  void eachToolIsFoundOnceWithItsDescriptions() {
    assertThat(definitions(application.getBean(WeatherApp.Tools.class)))
        .hasSize(2)
        .containsExactlyInAnyOrderElementsOf(definitions(new WeatherApp.Tools()));
  }

  @Test
  void blockingLoopIsOneTrace() {
    assertThat(forecaster.ask("c-1", "weather-Cairo")).contains("Sunny in Cairo");

    assertWholeLoop();
    assertThat(chats())
        .extracting(s -> s.getAttributes().get(COST_USD))
        .satisfiesExactly(
            first -> assertThat(first).isCloseTo(0.0003, within(1e-12)),
            second -> assertThat(second).isCloseTo(0.0006, within(1e-12)));
    assertThat(chats())
        .extracting(s -> s.getAttributes().get(AttributeKey.longKey("gen_ai.usage.input_tokens")))
        .containsExactly(100L, 200L);
  }

  @RepeatedTest(3)
  void streamedLoopIsOneTrace() {
    assertThat(forecaster.stream("c-1", "weather-Cairo").collect(joining()).block())
        .contains("Sunny in Cairo");

    assertWholeLoop();
  }

  @Test
  void modelsOwnStreamIsCountedThoughItsSpanEndsLater() {
    ChatModel model = application.getBean(ChatModel.class);

    ReactorTracing.flux(
            application.getBean(Spanmint.class).agent("a"), agent -> model.stream("hello"))
        .blockLast();

    assertThat(RECORDING.span("invoke_agent")).hasAttribute(TOTAL_INPUT_TOKENS, 200L);
    RECORDING.awaitAllEnded();
    assertThat(chats().get(0).getAttributes().get(COST_USD)).isCloseTo(0.0006, within(1e-12));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ask", "stream", "gather"})
  void loopInsideARequestStaysBelowItsAgent(String path) throws Exception {
    assertThat(get(path)).contains("Sunny in Cairo");

    assertWholeLoop();
    assertThat(RECORDING.span("invoke_agent")).hasParent(request());
  }

  @ParameterizedTest
  @ValueSource(strings = {"stream", "gather"})
  void automaticPropagationGivesTheSameTrace(String path) throws Exception {
    Hooks.enableAutomaticContextPropagation();

    loopInsideARequestStaysBelowItsAgent(path);
  }

  /** As WebFlux has it: the request's observation is in the Reactor context, and on no thread. */
  @Test
  void reactiveRequestIsTheAgentsParent() {
    Observation request =
        Observation.start("request", application.getBean(ObservationRegistry.class));

    forecaster.stream("c-1", "weather-Cairo")
        .contextWrite(context -> context.put("micrometer.observation", request))
        .blockLast();
    request.stop();

    assertWholeLoop();
    assertThat(RECORDING.span("invoke_agent")).hasParent(RECORDING.span("request"));
  }

  @Test
  void scopeInsideARequestReachesCallsAndTools() throws Exception {
    get("scoped");

    assertThat(request()).isNotNull();
    assertThat(Stream.concat(chats().stream(), tools().stream()))
        .hasSize(3)
        .allSatisfy(span -> assertThat(span).hasAttribute(GEN_AI_CONVERSATION_ID, "c-1"));
  }

  @ParameterizedTest
  @CsvSource({"true, true", "true, false", "false, true", "false, false"})
  void loopIsItsTenantsAndUsesUpTheBudget(boolean streamed, boolean sampled) {
    AttributeKey<String> tenant = AttributeKey.stringKey("acme.tenant_id");
    TraceFlags flags = sampled ? TraceFlags.getSampled() : TraceFlags.getDefault();
    Span caller =
        Span.wrap(
            SpanContext.createFromRemoteParent(
                "1".repeat(32), "1".repeat(16), flags, TraceState.getDefault()));

    Spend spend;
    try (Scope turn =
        Context.root()
            .with(caller)
            .with(spanmint().scope().attribute(tenant, "acme").prompt("forecast", "3"))
            .makeCurrent()) {
      spend =
          spanmint()
              .flow("desk")
              .budgetUsd(0.0005)
              .call(
                  flow -> {
                    String question = "advise-Cairo";
                    assertThat(
                            streamed
                                ? forecaster.gather("c-1", question)
                                : forecaster.ask("c-1", question))
                        .contains("Sunny");
                    return flow.spend();
                  });
    }

    assertThat(spend.inputTokens()).isEqualTo(300);
    assertThat(spend.costUsd()).isCloseTo(0.0009, within(1e-12));
    assertThat(spend.overBudget()).isTrue();
    RECORDING.awaitAllEnded();
    assertThat(Stream.concat(chats().stream(), tools().stream()))
        .hasSize(4)
        .allMatch(span -> span.getSpanContext().isSampled() == sampled)
        .allSatisfy(span -> assertThat(span).hasAttribute(tenant, "acme"));
    assertThat(chats())
        .allSatisfy(chat -> assertThat(chat).hasAttribute(GEN_AI_PROMPT_NAME, "forecast"));
  }

  @Test
  void openObservationThatIsNoModelCallLeavesTheTotals() {
    ObservationRegistry registry = application.getBean(ObservationRegistry.class);

    Observation connection =
        application
            .getBean(Spanmint.class)
            .agent("a")
            .call(
                agent -> {
                  Observation opened = Observation.start("connection", registry);
                  forecaster.bare("hello");
                  return opened;
                });
    connection.stop();

    assertThat(RECORDING.span("invoke_agent")).hasAttribute(TOTAL_INPUT_TOKENS, 200L);
  }

  @Test
  void failingToolIsOneFailedSpan() {
    assertThat(forecaster.ask("c-1", "weather-Atlantis")).contains("No such city");

    assertWholeLoop();
    assertThat(tools().get(0)).hasAttribute(ERROR_TYPE, "java.lang.IllegalArgumentException");
    assertThat(tools().get(0).toString()).doesNotContain("No such city");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ask", "gather", "stream", "scoped"})
  void refusalThatEchoesThePromptIsNotExported(String way) {
    String question = "refuse my secret";

    assertThatThrownBy(
            () -> {
              switch (way) {
                case "ask" -> forecaster.ask("c-1", question);
                case "gather" -> forecaster.gather("c-1", question);
                case "stream" -> forecaster.stream("c-1", question).blockLast();
                default -> {
                  try (Scope turn = spanmint().scope().conversation("c-1").makeCurrent()) {
                    forecaster.bare(question);
                  }
                }
              }
            })
        .isInstanceOf(RuntimeException.class);

    RECORDING.awaitAllEnded();
    assertThat(chats())
        .isNotEmpty()
        .allMatch(chat -> chat.getStatus().getStatusCode() == StatusCode.ERROR)
        .allMatch(chat -> chat.getEvents().toString().contains("exception.type"));
    assertThat(RECORDING.spans("").toString()).doesNotContain("my secret");
  }

  @Test
  void refusalsMessageIsExportedWithCaptureOn() {
    try (Scope turn = spanmint().scope().captureContent(true).makeCurrent()) {
      assertThatThrownBy(() -> forecaster.ask("c-1", "refuse my secret"))
          .hasMessageContaining("my secret");
    }

    assertThat(chats().get(0).getStatus().getDescription()).contains("my secret");
  }

  @Test
  void untracedToolsExceptionIsNotExported() {
    assertThat(forecaster.ask("c-1", "advise-Atlantis")).contains("No such city");

    assertThat(RECORDING.spans("").toString()).doesNotContain("No such city");
  }

  @Test
  void toolThatOnlySpringKnowsKeepsItsOwnSpan() {
    forecaster.ask("c-1", "advise-Cairo");

    assertThat(tools()).hasSize(2);
    assertThat(tools().get(0)).hasName("execute_tool get_weather").hasParent(tools().get(1));
    assertThat(tools().get(1).getName()).endsWith(" advise");
  }

  @Test
  void unsampledCallsAreStillSeen() {
    assertThat(application.getBean(Sampler.class).getDescription())
        .startsWith("RecordingUnsampled");
  }

  private static Spanmint spanmint() {
    return application.getBean(Spanmint.class);
  }

  private static void assertWholeLoop() {
    RECORDING.awaitAllEnded();
    SpanData agent = RECORDING.span("invoke_agent forecaster");
    assertThat(agent)
        .hasAttribute(TOTAL_INPUT_TOKENS, 300L)
        .hasAttribute(TOTAL_OUTPUT_TOKENS, 30L)
        .hasAttribute(TOTAL_COST_USD, 0.0009);
    assertThat(chats()).hasSize(2).allMatch(chat -> RECORDING.isBelow(chat, agent));
    assertThat(tools()).hasSize(1).allMatch(tool -> RECORDING.isBelow(tool, agent));
    SpanData tool = tools().get(0);
    assertThat(tool)
        .hasName("execute_tool get_weather")
        .hasAttribute(GEN_AI_TOOL_NAME, "get_weather")
        .hasAttribute(GEN_AI_AGENT_NAME, "forecaster")
        .hasAttribute(GEN_AI_CONVERSATION_ID, "c-1")
        .hasAttribute(AttributeKey.stringKey("spring.ai.tool.definition.name"), "weather");
    // Spring AI 1 does not tell the id.
    if (!ChatModel.class.getPackage().getImplementationVersion().startsWith("1.")) {
      assertThat(tool.getAttributes().get(GEN_AI_TOOL_CALL_ID)).startsWith("toolu_");
    }
  }

  private static List<SpanData> chats() {
    return RECORDING.spans("chat ");
  }

  private static List<SpanData> tools() {
    return RECORDING.spans("").stream()
        .filter(span -> span.getName().matches("(execute_tool|tool_call) .*"))
        .toList();
  }

  private static SpanData request() {
    RECORDING.awaitAllEnded();
    return RECORDING.span("http get /");
  }

  private static List<ToolDefinition> definitions(Object tools) {
    return Stream.of(ToolCallbacks.from(tools)).map(ToolCallback::getToolDefinition).toList();
  }

  private static String get(String path) throws IOException, InterruptedException {
    String port = application.getEnvironment().getProperty("local.server.port");
    URI uri = URI.create("http://127.0.0.1:" + port + "/" + path + "?q=weather-Cairo");
    return HttpClient.newHttpClient()
        .send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString())
        .body();
  }
}
