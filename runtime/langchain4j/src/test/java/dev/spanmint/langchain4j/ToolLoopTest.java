package dev.spanmint.langchain4j;

import static dev.spanmint.semconv.CoreAttributes.ERROR_TYPE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_INPUT_MESSAGES;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OUTPUT_MESSAGES;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RESPONSE_FINISH_REASONS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_DEFINITIONS;
import static dev.spanmint.semconv.SpanmintAttributes.ABANDONED;
import static dev.spanmint.semconv.SpanmintAttributes.CANCELLED;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_INPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_OUTPUT_TOKENS;
import static io.opentelemetry.sdk.testing.assertj.OpenTelemetryAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ChatMessageDeserializer;
import dev.langchain4j.data.message.ChatMessageSerializer;
import dev.langchain4j.exception.InvalidRequestException;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.IllegalConfigurationException;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolService;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** AI services that annotations trace, and what a loop leaves behind. */
class ToolLoopTest extends Served {
  @Test
  void eachToolIsFoundOnceWithItsDescriptions() {
    List<ToolSpecification> found =
        ToolService.findTools(new TracedWeatherTools(spanmint)).stream()
            .map(AiServiceTool::toolSpecification)
            .toList();

    assertThat(found)
        .hasSize(2)
        .containsExactlyInAnyOrderElementsOf(
            ToolSpecifications.toolSpecificationsFrom(WeatherTools.class));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void blockingLoopIsOneTrace(boolean concurrentTools) {
    assumeTrue(!concurrentTools || Releases.CARRIES_CONTEXT);
    assertThat(assistant(concurrentTools).ask("c-1", "Cairo")).isEqualTo(ANSWER);

    assertWholeLoop(span("invoke_agent"));
  }

  @Test
  void blockingLoopTakesAnExecutorThatCarriesTheContext() {
    Executor executor = Context.taskWrapping((Executor) task -> new Thread(task).start());
    Assistant service = service(builder -> builder.executeToolsConcurrently(executor));

    assertThat(TracedAssistant.wrap(spanmint, service).ask("c-1", "Cairo")).isEqualTo(ANSWER);

    assertWholeLoop(span("invoke_agent"));
  }

  @Test
  void asynchronousLoopIsOneTrace() throws InterruptedException {
    assumeTrue(Releases.CARRIES_CONTEXT);
    assertThat(assistant(false).askLater("c-1", "Cairo").join()).isEqualTo(ANSWER);

    assertWholeLoop(awaitAgent());
  }

  @Test
  void asynchronousRoundsCountInTheAgent() throws InterruptedException {
    assumeTrue(Releases.has(ChatModel.class, "doChatAsync"));
    ChatModel blocking = model(List.of());
    ChatModel later =
        new ChatModel() {
          @Override
          public CompletableFuture<ChatResponse> doChatAsync(ChatRequest request) {
            return CompletableFuture.supplyAsync(() -> blocking.chat(request));
          }

          @Override
          public List<ChatModelListener> listeners() {
            return List.of(LangChain4jTracing.listener(spanmint));
          }
        };
    Assistant assistant = TracedAssistant.wrap(spanmint, service(b -> b.chatModel(later)));

    assertThat(assistant.askLater("c-1", "Cairo").join()).isEqualTo(ANSWER);

    assertThat(awaitAgent()).hasAttribute(TOTAL_INPUT_TOKENS, 300L);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void streamedLoopsAreOneTraceEach(boolean concurrentTools) {
    Assistant assistant = assistant(concurrentTools);

    List<CompletableFuture<String>> answers =
        IntStream.range(0, 5).mapToObj(n -> read(assistant.stream("c-" + n, "Cairo"))).toList();

    assertThat(Context.current()).isSameAs(Context.root());
    assertThat(answers).extracting(CompletableFuture::join).containsOnly(ANSWER);
    assertThat(spans("invoke_agent")).hasSize(5).allSatisfy(this::assertWholeLoop);
    assertThat(spans("chat"))
        .allMatch(chat -> chat.getAttributes().get(GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK) != null);
  }

  @Test
  void streamedLoopIsOneTraceWithAMemoryThatStoresText() {
    Map<Object, String> stored = new ConcurrentHashMap<>();
    ChatMemoryStore store =
        new ChatMemoryStore() {
          @Override
          public List<ChatMessage> getMessages(Object id) {
            return ChatMessageDeserializer.messagesFromJson(stored.getOrDefault(id, "[]"));
          }

          @Override
          public void updateMessages(Object id, List<ChatMessage> messages) {
            stored.put(id, ChatMessageSerializer.messagesToJson(messages));
          }

          @Override
          public void deleteMessages(Object id) {
            stored.remove(id);
          }
        };
    Assistant service =
        service(
            builder ->
                builder.chatMemoryProvider(
                    id ->
                        MessageWindowChatMemory.builder()
                            .id(id)
                            .maxMessages(20)
                            .chatMemoryStore(store)
                            .build()));

    read(TracedAssistant.wrap(spanmint, service).stream("c-1", "Cairo")).join();

    assertWholeLoop(span("invoke_agent"));
  }

  @Test
  void methodsOwnHandlersWork() {
    Assistant bare = service(UnaryOperator.identity());
    StringBuilder text = new StringBuilder();
    CompletableFuture<ChatResponse> answer = new CompletableFuture<>();

    LangChain4jTracing.tokenStream(
            spanmint.agent("assistant").conversation("c-1"),
            agent ->
                bare.stream("c-1", "Cairo")
                    .onPartialResponse(text::append)
                    .onToolExecuted(tool -> text.append("*"))
                    .onCompleteResponse(answer::complete))
        .onError(answer::completeExceptionally)
        .start();

    assertThat(answer.join().aiMessage().text()).isEqualTo(ANSWER);
    assertThat(text).hasToString("**" + ANSWER);
    assertWholeLoop(span("invoke_agent"));
  }

  @Test
  void streamWithNoHandlersStillEnds() throws InterruptedException {
    assistant(false).stream("c-1", "Cairo").ignoreErrors().start();

    assertWholeLoop(awaitAgent());
  }

  @Test
  void streamWithNoCompletionHandlerRunsNoOutputGuardrail() throws InterruptedException {
    AtomicInteger checks = new AtomicInteger();
    OutputGuardrail counting =
        new OutputGuardrail() {
          @Override
          public OutputGuardrailResult validate(AiMessage reply) {
            checks.incrementAndGet();
            return success();
          }
        };
    Assistant assistant =
        TracedAssistant.wrap(spanmint, service(b -> b.outputGuardrails(counting)));

    assistant.stream("c-1", "Cairo").ignoreErrors().start();

    assertWholeLoop(awaitAgent());
    assertThat(checks).hasValue(0);
    read(assistant.stream("c-2", "Cairo")).join();
    assertThat(checks).hasValue(1);
  }

  @Test
  void nestedStreamsWithNoHandlersOutlastAToolsOwnModelCall() throws InterruptedException {
    ChatModel model = model();
    Object tools =
        new Object() {
          @SuppressWarnings("UnusedMethod") // LangChain4j calls it.
          @dev.langchain4j.agent.tool.Tool
          String weather(String city) {
            return model.chat("hello") + ", " + city;
          }
        };
    Assistant bare = builder().tools(tools).build();

    LangChain4jTracing.tokenStream(
            spanmint.agent("outer"),
            agent ->
                LangChain4jTracing.tokenStream(
                    spanmint.flow("inner"), flow -> bare.stream("c-1", "Cairo")))
        .ignoreErrors()
        .start();

    assertThat(awaitAgent()).hasAttribute(TOTAL_INPUT_TOKENS, 700L);
  }

  @Test
  void builderFollowsAStreamToo() {
    Assistant bare = service(UnaryOperator.identity());

    read(LangChain4jTracing.tokenStream(
            spanmint.agent("assistant").conversation("c-1"), agent -> bare.stream("c-1", "Cairo")))
        .join();

    assertWholeLoop(span("invoke_agent"));
  }

  @Test
  void toolsOwnModelCallIsBelowTheTool() {
    ChatModel model = model();
    Object tools =
        new Object() {
          @SuppressWarnings("UnusedMethod") // LangChain4j calls it.
          @dev.langchain4j.agent.tool.Tool
          String weather(String city) {
            return spanmint.tool("weather").call(tool -> model.chat("hello") + ", " + city);
          }
        };
    Assistant assistant = TracedAssistant.wrap(spanmint, builder().tools(tools).build());

    read(assistant.stream("c-1", "Cairo")).join();

    assertThat(span("invoke_agent")).hasAttribute(TOTAL_INPUT_TOKENS, 700L);
    assertThat(spans("execute_tool")).hasSize(2).allMatch(tool -> childrenOf(tool).size() == 1);
  }

  @Test
  void contentFollowsTheMessageSchemas() {
    read(assistant(false).stream("c-1", "Cairo")).join();

    SpanData last = spans("chat").get(1);
    assertThat(last.getAttributes().get(GEN_AI_INPUT_MESSAGES))
        .startsWith("[{\"role\":\"user\",\"parts\":[{\"type\":\"text\",\"content\":\"Cairo\"}]}")
        .contains("\"name\":\"weather\",\"arguments\":{\"city\":\"Oslo\"}")
        .contains("\"id\":\"toolu_1_1\",\"response\":\"Sunny in Oslo\"");
    assertThat(last.getAttributes().get(GEN_AI_TOOL_DEFINITIONS))
        .contains(
            "Current weather in a city", "\"parameters\":{\"type\":\"object\"", "city's name");
    assertThat(last.getAttributes().get(GEN_AI_OUTPUT_MESSAGES)).contains(ANSWER);
    assertThat(span("invoke_agent").getAttributes().get(GEN_AI_OUTPUT_MESSAGES)).contains(ANSWER);
    assertThat(spans("chat"))
        .extracting(chat -> chat.getAttributes().get(GEN_AI_RESPONSE_FINISH_REASONS))
        .containsExactly(List.of("tool_call"), List.of("stop"));
  }

  @Test
  void refusalFailsTheCallAndTheAgent() {
    Assistant assistant = assistant(false);

    assertThatThrownBy(() -> assistant.ask("c-1", "refuse"))
        .isInstanceOf(InvalidRequestException.class);
    assertThatThrownBy(read(assistant.stream("c-2", "refuse"))::join)
        .hasCauseInstanceOf(InvalidRequestException.class);

    assertThat(spans(""))
        .hasSize(4)
        .extracting(span -> span.getAttributes().get(ERROR_TYPE))
        .containsOnly(InvalidRequestException.class.getName());
  }

  @Test
  void cancellingEndsTheCallAndTheAgent() throws InterruptedException {
    assistant(false).stream("c-1", "Cairo")
        .onPartialResponseWithContext((text, context) -> context.streamingHandle().cancel())
        .ignoreErrors()
        .start();

    assertThat(awaitAgent()).hasAttribute(CANCELLED, true);
    assertThat(spans("chat").get(1)).hasAttribute(CANCELLED, true);
  }

  @Test
  void streamThatIsNeverStartedEndsAsAbandoned() throws InterruptedException {
    assertThat(assistant(false).stream("c-1", "Cairo")).isNotNull();

    while (spans("").isEmpty()) {
      System.gc();
      Thread.sleep(10);
    }

    assertThat(span("invoke_agent")).hasAttribute(ABANDONED, true);
  }

  @Test
  void finishedLoopOfATracedServiceKeepsNoSpan() throws InterruptedException {
    Assistant service =
        LangChain4jTracing.traced(spanmint, builder().tools(new TracedWeatherTools(spanmint)))
            .build();

    WeakReference<?> turn =
        spanmint
            .agent("assistant")
            .call(
                agent -> {
                  assertThat(service.ask("c-1", "Cairo")).isEqualTo(ANSWER);
                  return new WeakReference<>(agent);
                });

    for (int tries = 0; tries < 20 && turn.get() != null; tries++) {
      System.gc();
      Thread.sleep(10);
    }
    assertThat(turn.get()).isNull();
  }

  @Test
  void misuseIsRefusedAsWithoutTracing() {
    TokenStream withoutErrorHandler = assistant(false).stream("c-1", "Cairo");

    assertThatThrownBy(withoutErrorHandler::start)
        .isInstanceOf(IllegalConfigurationException.class);

    assertThat(span("invoke_agent"))
        .hasAttribute(ERROR_TYPE, IllegalConfigurationException.class.getName());
  }

  private Assistant assistant(boolean concurrentTools) {
    Assistant service = service(b -> concurrentTools ? b.executeToolsConcurrently() : b);
    return TracedAssistant.wrap(spanmint, service);
  }

  private Assistant service(UnaryOperator<AiServices<Assistant>> settings) {
    return settings.apply(builder().tools(new TracedWeatherTools(spanmint))).build();
  }

  private AiServices<Assistant> builder() {
    return AiServices.builder(Assistant.class)
        .chatModel(model())
        .streamingChatModel(streamingModel())
        .chatMemoryProvider(conversation -> MessageWindowChatMemory.withMaxMessages(20));
  }

  private SpanData awaitAgent() throws InterruptedException {
    while (spans("invoke_agent").isEmpty()) {
      Thread.sleep(5);
    }
    return span("invoke_agent");
  }

  private void assertWholeLoop(SpanData agent) {
    String conversation = agent.getAttributes().get(GEN_AI_CONVERSATION_ID);
    assertThat(childrenOf(agent))
        .allSatisfy(child -> assertThat(child).hasAttribute(GEN_AI_CONVERSATION_ID, conversation))
        .extracting(SpanData::getName)
        .containsExactlyInAnyOrder(
            "chat " + MODEL, "execute_tool weather", "execute_tool weather", "chat " + MODEL);
    assertThat(agent)
        .hasNoParent()
        .hasAttribute(TOTAL_INPUT_TOKENS, 300L)
        .hasAttribute(TOTAL_OUTPUT_TOKENS, 30L)
        .hasAttribute(TOTAL_COST_USD, 0.0009);
  }
}
