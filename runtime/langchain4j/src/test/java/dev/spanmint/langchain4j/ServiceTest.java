package dev.spanmint.langchain4j;

import static dev.spanmint.semconv.CoreAttributes.ERROR_TYPE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_INPUT_MESSAGES;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OUTPUT_MESSAGES;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RETRIEVAL_DOCUMENTS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RETRIEVAL_QUERY_TEXT;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_ARGUMENTS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_CALL_RESULT;
import static dev.spanmint.semconv.SpanmintAttributes.CANCELLED;
import static dev.spanmint.semconv.SpanmintAttributes.GUARDRAIL_BLOCKED;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_INPUT_TOKENS;
import static io.opentelemetry.sdk.testing.assertj.OpenTelemetryAssertions.assertThat;
import static java.util.concurrent.CompletableFuture.supplyAsync;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.guardrail.InputGuardrail;
import dev.langchain4j.guardrail.InputGuardrailRequest;
import dev.langchain4j.guardrail.InputGuardrailResult;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialResponseContext;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.output.Response;
import dev.langchain4j.observability.api.listener.AiServiceCompletedListener;
import dev.langchain4j.rag.DefaultRetrievalAugmentor;
import dev.langchain4j.rag.RetrievalAugmentor;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.rag.content.ContentMetadata;
import dev.langchain4j.rag.content.retriever.ContentRetriever;
import dev.langchain4j.rag.query.Query;
import dev.langchain4j.rag.query.router.DefaultQueryRouter;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProviderResult;
import dev.langchain4j.service.tool.ToolService;
import dev.spanmint.Spanmint;
import dev.spanmint.annotations.Agent;
import dev.spanmint.annotations.ConversationId;
import dev.spanmint.annotations.Redact;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Flow;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.reactivestreams.FlowAdapters;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;

class ServiceTest extends Served {
  public interface Desk {
    String ask(@MemoryId String id, @UserMessage String question);

    CompletableFuture<String> askLater(@MemoryId String id, @UserMessage String question);

    TokenStream stream(@MemoryId String id, @UserMessage String question);

    Flux<String> flux(@MemoryId String id, @UserMessage String question);

    Flow.Publisher<String> flow(@MemoryId String id, @UserMessage String question);

    Publisher<String> adapted(@MemoryId String id, @UserMessage String question);

    default String greet() {
      return ask("c-1", "hello");
    }
  }

  public interface AnnotatedDesk extends Desk {
    @Agent(name = "desk")
    @Override
    String ask(@MemoryId @ConversationId String id, @UserMessage String question);

    @Agent(name = "desk")
    @Override
    CompletableFuture<String> askLater(
        @MemoryId @ConversationId String id, @UserMessage String question);

    @Agent(name = "desk")
    @Override
    TokenStream stream(@MemoryId @ConversationId String id, @UserMessage String question);

    @Agent(name = "desk")
    @Override
    Flux<String> flux(@MemoryId @ConversationId String id, @UserMessage String question);

    @Agent(name = "desk")
    @Override
    Flow.Publisher<String> flow(@MemoryId @ConversationId String id, @UserMessage String question);
  }

  enum Way {
    BLOCKING,
    TOKEN_STREAM,
    FLUX,
    FUTURE,
    FLOW,
    ADAPTED;

    String ask(Desk desk, String id, String question) {
      assumeTrue(compareTo(FUTURE) < 0 || Release.HAS_ASYNC_SERVICES);
      return switch (this) {
        case BLOCKING -> desk.ask(id, question);
        case TOKEN_STREAM -> read(desk.stream(id, question)).join();
        case FLUX -> join(desk.flux(id, question));
        case FUTURE -> desk.askLater(id, question).join();
        case FLOW -> join(FlowAdapters.toPublisher(desk.flow(id, question)));
        case ADAPTED -> join(desk.adapted(id, question));
      };
    }

    private static String join(Publisher<String> text) {
      return Flux.from(text).reduce("", String::concat).block();
    }
  }

  static class PlainTools {
    @Tool("Current weather in a city")
    String weather(@P(name = "city", description = "Its name") String city) {
      if (city.equals("Atlantis")) {
        throw new IllegalArgumentException("No such city");
      }
      return "Sunny in " + city;
    }
  }

  static class BothTools {
    @dev.spanmint.annotations.Tool
    @Tool(name = "weather")
    String lookUp(@Redact @P(name = "city", description = "Its name") String city) {
      return "Sunny in " + city;
    }
  }

  static class RenamedTools {
    @dev.spanmint.annotations.Tool(name = "forecast")
    @Tool
    String weather(@P(name = "city", description = "Its name") String city) {
      return "Sunny in " + city;
    }
  }

  public static class Polite implements InputGuardrail {
    @Override
    public InputGuardrailResult validate(dev.langchain4j.data.message.UserMessage message) {
      return message.singleText().contains("rude") ? fatal("Rude") : success();
    }

    @Override
    public CompletableFuture<InputGuardrailResult> validateAsync(InputGuardrailRequest request) {
      return supplyAsync(() -> validate(request));
    }
  }

  public static class Brief implements OutputGuardrail {
    @Override
    public OutputGuardrailResult validate(AiMessage reply) {
      return success();
    }

    @Override
    public CompletableFuture<OutputGuardrailResult> validateAsync(OutputGuardrailRequest request) {
      return supplyAsync(() -> validate(request));
    }
  }

  /** Embeds the query, and answers on another thread if it may. */
  private final class Library implements ContentRetriever {
    private final EmbeddingModel embeddings =
        new EmbeddingModel() {
          @Override
          public Response<List<Embedding>> embedAll(List<TextSegment> texts) {
            return Response.from(List.of(Embedding.from(new float[] {1})));
          }
        }.addListener(LangChain4jTracing.listener(spanmint));

    @Override
    public List<Content> retrieve(Query query) {
      embeddings.embed(query.text());
      return List.of(
          Content.from(
              TextSegment.from("It is summer."),
              Map.of(ContentMetadata.EMBEDDING_ID, "doc-1", ContentMetadata.SCORE, 0.5)));
    }

    @Override
    public CompletableFuture<List<Content>> retrieveAsync(Query query) {
      List<Content> found = retrieve(query);
      return supplyAsync(() -> found);
    }
  }

  @ParameterizedTest
  @EnumSource
  void callIsOneTraceWithAllItsParts(Way way) {
    Desk desk = withAllParts(traced(Desk.class).tools(new PlainTools())).build();

    assertThat(way.ask(desk, "c-1", "Cairo")).isEqualTo(ANSWER);

    assertWhole(span("invoke_agent Desk"));
    assertThat(span("invoke_agent").getAttributes().get(GEN_AI_INPUT_MESSAGES)).contains("Cairo");
    assertThat(span("invoke_agent").getAttributes().get(GEN_AI_OUTPUT_MESSAGES)).contains(ANSWER);
    assertThat(span("retrieval")).hasAttribute(GEN_AI_RETRIEVAL_QUERY_TEXT, "Cairo");
    assertThat(span("retrieval").getAttributes().get(GEN_AI_RETRIEVAL_DOCUMENTS)).contains("doc-1");
    assertThat(spans("execute_tool"))
        .anySatisfy(
            tool ->
                assertThat(tool)
                    .hasAttribute(GEN_AI_TOOL_CALL_ID, "toolu_1_0")
                    .hasAttribute(GEN_AI_TOOL_CALL_ARGUMENTS, "{\"city\":\"Cairo\"}")
                    .hasAttribute(GEN_AI_TOOL_CALL_RESULT, "\"Sunny in Cairo\""));
  }

  @ParameterizedTest
  @EnumSource(names = "ADAPTED", mode = EnumSource.Mode.EXCLUDE)
  void annotationsAsWellGiveNoSecondSpan(Way way) {
    AnnotatedDesk service =
        withAllParts(traced(AnnotatedDesk.class).tools(new TracedServiceTest_BothTools(spanmint)))
            .build();

    assertThat(way.ask(TracedServiceTest_AnnotatedDesk.wrap(spanmint, service), "c-1", "Cairo"))
        .isEqualTo(ANSWER);

    assertWhole(span("invoke_agent"));
    assertThat(spans("execute_tool"))
        .allSatisfy(
            tool ->
                assertThat(String.valueOf(tool.getAttributes().get(GEN_AI_TOOL_CALL_ARGUMENTS)))
                    .doesNotContain("Cairo", "Oslo"))
        .extracting(tool -> tool.getAttributes().get(GEN_AI_TOOL_CALL_ID))
        .containsExactlyInAnyOrder("toolu_1_0", "toolu_1_1");
  }

  @ParameterizedTest
  @EnumSource
  void refusalFailsTheAgent(Way way) {
    Desk desk = traced(Desk.class).build();
    assumeTrue(way.compareTo(Way.FUTURE) < 0 || Release.HAS_ASYNC_SERVICES);

    assertThatThrownBy(() -> way.ask(desk, "c-1", "refuse")).hasMessageContaining("No");

    assertThat(span("invoke_agent").getStatus().getStatusCode()).isEqualTo(StatusCode.ERROR);
    assertOneTrace();
  }

  @ParameterizedTest
  @EnumSource
  void concurrentCallsKeepApart(Way way) {
    Desk desk = traced(Desk.class).tools(new PlainTools()).executeToolsConcurrently().build();
    way.ask(desk, "warm", "hello");
    forgetSpans();

    IntStream.range(0, 4)
        .mapToObj(
            n ->
                supplyAsync(
                    () -> way.ask(desk, "c-" + n, "Cairo"), task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(spans("invoke_agent")).hasSize(4);
    for (SpanData agent : spans("invoke_agent")) {
      String id = agent.getAttributes().get(GEN_AI_CONVERSATION_ID);
      assertThat(agent).hasAttribute(TOTAL_INPUT_TOKENS, 300L);
      assertThat(childrenOf(agent))
          .hasSize(4)
          .allSatisfy(child -> assertThat(child).hasAttribute(GEN_AI_CONVERSATION_ID, id));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"TOKEN_STREAM", "FLUX", "FLOW"})
  void streamsHaveATimeToFirstChunk(Way way) {
    way.ask(traced(Desk.class).build(), "c-1", "hello");

    assertThat(span(CHAT).getAttributes().get(GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK)).isPositive();
  }

  @Test
  void modelsOwnStreamEndsWhenItIsCancelled() throws InterruptedException {
    streamingModel()
        .chat(
            "hello",
            new StreamingChatResponseHandler() {
              @Override
              public void onPartialResponse(PartialResponse text, PartialResponseContext context) {
                context.streamingHandle().cancel();
              }

              @Override
              public void onCompleteResponse(ChatResponse response) {}

              @Override
              public void onError(Throwable failure) {}
            });
    while (spans(CHAT).isEmpty()) {
      Thread.sleep(5);
    }

    assertThat(span(CHAT)).hasAttribute(CANCELLED, true);
    assertThat(span(CHAT).getAttributes().get(GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK)).isPositive();
  }

  @Test
  void cancellationEndsTheAgentAndItsChat() {
    assumeTrue(Release.HAS_ASYNC_SERVICES);
    Desk desk = traced(Desk.class).build();

    desk.askLater("c-1", "slow").cancel(true);
    Flux.from(desk.adapted("c-2", "slow")).subscribe().dispose();

    assertThat(spans(""))
        .extracting(SpanData::getName)
        .containsExactlyInAnyOrder(CHAT, CHAT, "invoke_agent Desk", "invoke_agent Desk");
  }

  @Test
  void toolThatSpanmintNamesOtherwiseHasOneSpan() {
    traced(Desk.class)
        .tools(new TracedServiceTest_RenamedTools(spanmint))
        .build()
        .ask("c-1", "Cairo");

    assertThat(spans("execute_tool"))
        .extracting(SpanData::getName)
        .containsExactly("execute_tool forecast", "execute_tool forecast");
  }

  @Test
  void toolsFailureIsOnItsSpanAlone() {
    traced(Desk.class).tools(new PlainTools()).build().ask("c-1", "Atlantis");

    assertThat(spans("").stream().filter(s -> s.getStatus().getStatusCode() == StatusCode.ERROR))
        .singleElement()
        .satisfies(
            tool ->
                assertThat(tool)
                    .hasName("execute_tool weather")
                    .hasAttribute(ERROR_TYPE, IllegalArgumentException.class.getName()));
  }

  @Test
  void contentStaysOutUnlessCaptured() {
    Spanmint discreet = Spanmint.builder(sdk).captureContent(false).build();
    AiServices<Desk> builder = builder(Desk.class).chatModel(model(List.of()));

    LangChain4jTracing.traced(discreet, builder)
        .tools(new PlainTools())
        .contentRetriever(query -> List.of())
        .build()
        .ask("c-1", "Cairo");

    assertThat(spans("")).hasSize(4).noneMatch(span -> span.toString().contains("Cairo"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void providersToolsAndTheProgramsHooksWorkInEitherOrder(boolean tracedFirst) {
    List<String> heard = new CopyOnWriteArrayList<>();
    AiServices<Desk> builder = builder(Desk.class);
    if (tracedFirst) {
      assertThat(LangChain4jTracing.traced(spanmint, builder)).isSameAs(builder);
    }
    builder
        .toolProvider(request -> new ToolProviderResult(ToolService.findTools(new PlainTools())))
        .beforeToolExecution(tool -> heard.add("before"))
        .afterToolExecution(tool -> heard.add("after"))
        .registerListener((AiServiceCompletedListener) event -> heard.add("completed"));
    if (!tracedFirst) {
      LangChain4jTracing.traced(spanmint, builder);
    }
    builder.build().ask("c-1", "Cairo");
    forgetSpans();
    heard.clear();

    builder.build().ask("c-1", "Cairo");

    assertThat(heard).containsExactly("before", "after", "before", "after", "completed");
    assertThat(namesBelow(span("invoke_agent")))
        .containsExactly(CHAT, "execute_tool weather", "execute_tool weather", CHAT);
  }

  @Test
  void guardrailBlocksAsItDoesUntraced() {
    Desk untraced = builder(Desk.class).inputGuardrails(new Polite()).build();
    Throwable expected = catchThrowable(() -> untraced.ask("c-1", "rude"));
    assertThat(spans("")).isEmpty();

    assertThatThrownBy(
            () -> traced(Desk.class).inputGuardrails(new Polite()).build().ask("c-1", "rude"))
        .isExactlyInstanceOf(expected.getClass())
        .hasMessage(expected.getMessage());

    assertThat(span("guardrail Polite")).hasAttribute(GUARDRAIL_BLOCKED, true);
    assertThat(span("guardrail").getStatus().getStatusCode()).isEqualTo(StatusCode.UNSET);
  }

  @Test
  void sourcesThatAreSearchedAtOnceEmbedBelowTheRetrieval() {
    RetrievalAugmentor both =
        DefaultRetrievalAugmentor.builder()
            .queryRouter(new DefaultQueryRouter(new Library(), new Library()))
            .build();

    traced(Desk.class).retrievalAugmentor(both).build().ask("c-1", "hello");

    assertThat(childrenOf(span("retrieval"))).hasSize(2).isEqualTo(spans("embeddings"));
  }

  @Test
  void defaultMethodHasOnlyTheSpansOfItsCalls() {
    Desk desk = traced(Desk.class).build();

    assertThat(desk.greet()).isEqualTo("Hi");
    assertThat(Map.of(desk, 1)).containsKey(desk);
    assertThat(desk).asString().startsWith(Desk.class.getName());

    assertThat(span("invoke_agent")).hasAttribute(GEN_AI_CONVERSATION_ID, "c-1");
  }

  @Test
  void serviceThatAToolCallsIsASubAgentOfTheSameConversation() {
    Desk inner = traced(Desk.class).build();
    ToolSpecification weather = ToolSpecification.builder().name("weather").build();
    Map<ToolSpecification, ToolExecutor> tools =
        Map.of(weather, (call, id) -> inner.ask("other", "hello"));

    traced(Desk.class).tools(tools).build().ask("c-1", "Cairo");

    assertOneTrace();
    assertThat(spans("invoke_agent"))
        .allSatisfy(agent -> assertThat(agent).hasAttribute(GEN_AI_CONVERSATION_ID, "c-1"))
        .extracting(agent -> agent.getAttributes().get(TOTAL_INPUT_TOKENS))
        .containsExactly(200L, 200L, 700L);
  }

  @ParameterizedTest
  @EnumSource
  void programsOwnConversationWinsOverTheMemoryId(Way way) {
    Desk desk = traced(Desk.class).build();

    try (Scope turn = spanmint.scope().conversation("own").user("u-7").makeCurrent()) {
      way.ask(desk, "memory", "hello");
    }
    assertTurn("own");
    try (Scope turn = spanmint.scope().user("u-7").makeCurrent()) {
      way.ask(desk, "memory", "hello");
    }
    assertTurn("memory");
  }

  @Test
  void subscribersConversationWinsToo() {
    assumeTrue(Release.HAS_ASYNC_SERVICES);
    Publisher<String> answer = traced(Desk.class).build().adapted("memory", "hello");

    try (Scope turn = spanmint.scope().conversation("own").user("u-7").makeCurrent()) {
      Way.join(answer);
    }

    assertTurn("own");
  }

  @Test
  void annotatedFluxAsksOnceHoweverOftenItIsSubscribedTo() {
    Flux<String> untraced =
        builder(AnnotatedDesk.class).build().flux("c-1", "hello").onErrorReturn("Taken");
    List<String> expected = List.of(Way.join(untraced), Way.join(untraced));
    int calls = spans(CHAT).size();
    forgetSpans();

    Flux<String> answer =
        TracedServiceTest_AnnotatedDesk.wrap(spanmint, traced(AnnotatedDesk.class).build())
            .flux("c-1", "hello")
            .onErrorReturn("Taken");

    assertThat(List.of(Way.join(answer), Way.join(answer))).isEqualTo(expected);
    assertThat(spans(CHAT)).hasSize(calls);
  }

  private void assertTurn(String conversation) {
    assertThat(spans(""))
        .hasSize(2)
        .allSatisfy(
            span ->
                assertThat(span)
                    .hasAttribute(GEN_AI_CONVERSATION_ID, conversation)
                    .hasAttribute(AttributeKey.stringKey("user.id"), "u-7"));
    forgetSpans();
  }

  private <T> AiServices<T> traced(Class<T> service) {
    return LangChain4jTracing.traced(spanmint, builder(service));
  }

  private <T> AiServices<T> builder(Class<T> service) {
    boolean lacksAsync =
        Release.HAS_ASYNC_SERVICES
            && Stream.of(AnthropicChatModel.class.getDeclaredMethods())
                .noneMatch(method -> method.getName().equals("doChatAsync"));
    return AiServices.builder(service)
        .chatModel(lacksAsync ? AsyncModels.of(model()) : model())
        .streamingChatModel(lacksAsync ? AsyncModels.of(streamingModel()) : streamingModel())
        .chatMemoryProvider(conversation -> MessageWindowChatMemory.withMaxMessages(20));
  }

  private <T> AiServices<T> withAllParts(AiServices<T> builder) {
    return builder
        .executeToolsConcurrently()
        .contentRetriever(new Library())
        .inputGuardrails(new Polite())
        .outputGuardrails(new Brief());
  }

  private void assertWhole(SpanData agent) {
    assertOneTrace();
    assertThat(namesBelow(agent))
        .containsExactlyInAnyOrder(
            "retrieval",
            "guardrail Polite",
            CHAT,
            "execute_tool weather",
            "execute_tool weather",
            CHAT,
            "guardrail Brief");
    assertThat(span("embeddings")).hasParent(span("retrieval"));
    assertThat(spans(""))
        .allSatisfy(span -> assertThat(span).hasAttribute(GEN_AI_CONVERSATION_ID, "c-1"));
    assertThat(agent).hasNoParent().hasAttribute(TOTAL_INPUT_TOKENS, 300L);
  }
}
