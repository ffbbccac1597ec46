package dev.spanmint.langchain4j;

import static dev.spanmint.fixtures.Telemetry.attributes;
import static dev.spanmint.fixtures.Telemetry.cost;
import static dev.spanmint.fixtures.Telemetry.tokens;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.AudioContent;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.exception.InternalServerException;
import dev.langchain4j.exception.RateLimitException;
import dev.langchain4j.http.client.HttpClient;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.HttpClientBuilderLoader;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEvent;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.anthropic.AnthropicStreamingChatModel;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.googleai.GoogleAiGeminiChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiStreamingChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiEmbeddingModel;
import dev.langchain4j.model.openai.OpenAiResponsesChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.model.openai.internal.DefaultOpenAiClient;
import dev.langchain4j.model.openai.internal.OpenAiClient;
import dev.langchain4j.model.openai.internal.spi.OpenAiClientBuilderFactory;
import dev.langchain4j.model.output.TokenUsage;
import dev.langchain4j.service.AiServices;
import dev.spanmint.Spanmint;
import dev.spanmint.fixtures.FakeProvider;
import dev.spanmint.fixtures.Telemetry;
import dev.spanmint.spi.Proxies;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each way in which a reply and an address are reached, which any release may change. The kinds of
 * reply are in verification/replies.
 */
class FiguresTest {
  private static final String REASON = "spanmint.unpriced_reason";
  private static final String PROVIDER = "gen_ai.provider.name";
  private static final String OPENAI_USAGE =
      "'usage':{'prompt_tokens':1000,'completion_tokens':500}";
  private static final String SEARCHED = "'groundingMetadata':{'webSearchQueries':['a']}";
  private static final String GROUNDED =
      """
      {'modelVersion':'gemini-2.5-flash',\
      'candidates':[{'content':{'role':'model','parts':[{'text':'Hi'}]},'finishReason':'STOP',\
      'groundingMetadata':{'webSearchQueries':['secret a','secret b']}}],\
      'usageMetadata':{'promptTokenCount':1000,'candidatesTokenCount':500,'totalTokenCount':1500}}""";

  private final FakeProvider server = new FakeProvider();
  private final Telemetry telemetry = new Telemetry();
  private final Spanmint spanmint = telemetry.builder().build();
  private final List<ChatModelListener> listeners = List.of(LangChain4jTracing.listener(spanmint));
  private final List<ChatModelListener> atOpenAi =
      List.of(LangChain4jTracing.listener(spanmint, "openai"));

  @AfterEach
  void stopServer() {
    server.close();
  }

  @Test
  void anthropicReplyHasSearchesAndTheCachesLifetime() {
    server.reply(
        """
        {'model':'claude-sonnet-5','stop_reason':'end_turn','content':[{'type':'text','text':'secret'}],
         'usage':{'input_tokens':1000,'output_tokens':500,'server_tool_use':{'web_search_requests':3},
           'cache_creation_input_tokens':2000,'cache_creation':{'ephemeral_1h_input_tokens':2000}}}""");

    anthropic(listeners).chat("Hello");

    assertCost(0.045);
    assertThat(telemetry.everything()).doesNotContain("secret");
  }

  @Test
  void anthropicStreamIsReadAndTimed() throws Exception {
    server.stream(
        List.of(
            "{'type':'message_start','message':{'model':'claude-sonnet-5','usage':{'input_tokens':9}}}",
            "{'type':'content_block_start','index':0,'content_block':{'type':'text','text':''}}",
            "{'type':'content_block_delta','index':0,'delta':{'type':'text_delta','text':'secret'}}",
            "{'type':'content_block_stop','index':0}",
            "{'type':'message_delta','delta':{'stop_reason':'end_turn'},'usage':{'input_tokens':1000,"
                + "'output_tokens':500,'server_tool_use':{'web_search_requests':3}}}",
            "{'type':'message_stop'}"));

    stream(
        AnthropicStreamingChatModel.builder()
            .baseUrl(server.url())
            .apiKey("key")
            .modelName("claude-sonnet-5")
            .listeners(listeners)
            .build());

    assertCost(0.037);
    assertThat(telemetry.everything()).doesNotContain("secret").contains("first_chunk");
  }

  @Test
  void openAiStreamHasTheGatewaysCost() throws Exception {
    server.stream(
        List.of(
            "{'model':'acme/x','choices':[{'index':0,'delta':{'content':'Hi'},'finish_reason':'stop'}]}",
            "{'choices':[],'usage':{'prompt_tokens':10,'completion_tokens':5,'cost':0.00045}}",
            "[DONE]"));
    Spanmint named = telemetry.builder().provider("127.0.0.1", "openrouter").build();

    stream(
        OpenAiStreamingChatModel.builder()
            .baseUrl(server.url())
            .modelName("acme/x")
            .listeners(List.of(LangChain4jTracing.listener(named)))
            .build());

    assertCost(0.00045);
    assertThat(attributes(telemetry.onlySpan())).containsEntry(PROVIDER, "openrouter");
  }

  @Test
  void responsesReplyHasItsTier() {
    server.reply(
        """
        {'id':'r','model':'gpt-5','status':'completed','service_tier':'priority',
         'output':[{'type':'message','content':[{'type':'output_text','text':'Hi'}]}],
         'usage':{'input_tokens':1000,'output_tokens':500,'total_tokens':1500}}""");

    responses(listeners).chat("Hello");

    assertCost(0.0125);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gpt-5", "gpt-oss-120b", "llama3"})
  void openAisProtocolAtAnUnknownHostHasNoCost(String model) {
    openAi(model, listeners).chat("Hello");

    assertThat(tokens(telemetry.onlySpan())).isEqualTo("1000/500");
    assertUnpriced("unknown_provider");
  }

  @Test
  void proxyThatIsNamedForOpenAiHasItsPrices() {
    Spanmint named = telemetry.builder().provider("127.0.0.1", "openai").build();

    openAi("gpt-5", List.of(LangChain4jTracing.listener(named))).chat("Hello");

    assertCost(0.00625);
  }

  @Test
  void hostNamesTheProviderUnlessTheListenerDoes() {
    Spanmint named = telemetry.builder().provider("127.0.0.1", "groq").build();

    openAi("openai/gpt-oss-120b", List.of(LangChain4jTracing.listener(named))).chat("Hello");
    openAi("gpt-5", List.of(LangChain4jTracing.listener(named, "openai"))).chat("Hello");
    server.reply("{'content':[{'type':'text','text':'Hi'}],'usage':{}}");
    anthropic(List.of(LangChain4jTracing.listener(named))).chat("Hello");
    server.reply("{'data':[{'index':0,'embedding':[0.1]}],'usage':{'prompt_tokens':1}}");
    OpenAiEmbeddingModel.builder()
        .baseUrl(server.url())
        .modelName("x")
        .build()
        .addListener(LangChain4jTracing.listener(named))
        .embed("Hello");

    List<SpanData> spans = telemetry.spans(4);
    assertThat(spans)
        .extracting(span -> attributes(span).get(PROVIDER))
        .containsExactly("groq", "openai", "groq", "groq");
    assertThat(spans)
        .allSatisfy(
            span ->
                assertThat(attributes(span))
                    .containsEntry("server.address", "127.0.0.1")
                    .containsEntry("server.port", (long) server.port()));
    assertThat(cost(spans.get(0))).isPositive();
  }

  @Test
  void customHeadersAreStillSent() {
    int[] asked = {0};
    server.reply(completion("gpt-5"));

    OpenAiChatModel.builder()
        .baseUrl(server.url())
        .modelName("gpt-5")
        .customHeaders(() -> Map.of("Turn", "" + ++asked[0]))
        .listeners(listeners)
        .build()
        .chat("Hello");

    assertThat(server.requests().get(0).headers()).containsEntry("Turn", List.of("1"));
  }

  /** As Quarkus has one. */
  public static final class OtherFactory implements OpenAiClientBuilderFactory {
    static final OpenAiClient.Builder<?, ?> BUILDER = DefaultOpenAiClient.builder();

    @Override
    public OpenAiClient.Builder<?, ?> get() {
      return BUILDER;
    }
  }

  @Test
  void anotherClientFactoryWins(@TempDir Path classes) throws IOException {
    Files.writeString(
        Files.createDirectories(classes.resolve("META-INF/services"))
            .resolve(OpenAiClientBuilderFactory.class.getName()),
        OtherFactory.class.getName());
    ClassLoader own = Thread.currentThread().getContextClassLoader();

    try (URLClassLoader withOther = new URLClassLoader(new URL[] {classes.toUri().toURL()}, own)) {
      Thread.currentThread().setContextClassLoader(withOther);
      assertThat(OpenAiClient.builder()).isSameAs(OtherFactory.BUILDER);
    } finally {
      Thread.currentThread().setContextClassLoader(own);
    }
  }

  @Test
  void retriedRefusalLeavesTheTotalsWhole() {
    server.reply(429, "{}");
    ChatModel model = openAi("gpt-5", atOpenAi);

    spanmint
        .agent("a")
        .run(
            agent -> {
              assertThatThrownBy(() -> model.chat("Hello")).isInstanceOf(RateLimitException.class);
              model.chat("Hello");
            });

    assertThat(telemetry.attributes("invoke_agent a"))
        .containsEntry("spanmint.total.cost_usd", 0.00625)
        .doesNotContainKey("spanmint.total.partial");
  }

  @Test
  void attemptThatTimedOutLeavesTheTotalsPartial() {
    server.reply(429, "{}").stall().reply(GROUNDED);
    ChatModel model =
        GoogleAiGeminiChatModel.builder()
            .baseUrl(server.url())
            .apiKey("key")
            .modelName("gemini-2.5-flash")
            .timeout(Duration.ofSeconds(1))
            .listeners(listeners)
            .build();

    LangChain4jTracing.traced(spanmint, AiServices.builder(Asker.class))
        .chatModel(model)
        .build()
        .ask("Hello");

    assertThat(telemetry.attributes("invoke_agent Asker"))
        .containsKey("spanmint.total.cost_usd")
        .containsEntry("spanmint.total.unpriced_calls", 1L);
  }

  interface Asker {
    String ask(String question);
  }

  @Test
  void serversFailureMayBeBilled() {
    server.reply(500, "{}");
    ChatModel model = openAi("gpt-5", atOpenAi);

    spanmint
        .agent("a")
        .run(
            agent -> {
              assertThatThrownBy(() -> model.chat("Hi"))
                  .isInstanceOf(InternalServerException.class);
              model.chat("Hello");
            });

    assertThat(telemetry.attributes("invoke_agent a"))
        .containsEntry("spanmint.total.partial", true);
  }

  @ParameterizedTest
  @ValueSource(strings = {"429", "'429'", "400", "502", "'rate_limit_exceeded'"})
  void failureWithinAnOpenAiStreamMayBeBilled(String code) throws Exception {
    server.stream(
        List.of(
            "{'model':'gpt-5','choices':[{'index':0,'delta':{'content':'Hi'}}]}",
            "{'error':{'code':%s},'choices':[{'index':0,'delta':{},'finish_reason':'error'}]}"
                .formatted(code),
            "[DONE]"));

    stream(
        OpenAiStreamingChatModel.builder()
            .baseUrl(server.url())
            .modelName("gpt-5")
            .listeners(atOpenAi)
            .build());

    assertUnpriced("no_usage");
    assertThat(attributes(telemetry.onlySpan())).containsKey("error.type");
  }

  /** As Bedrock's does, this model reports throttling by the exception's type alone. */
  @Test
  void throttlingWithinAStreamMayBeBilled() {
    StreamingChatModel throttled =
        new StreamingChatModel() {
          @Override
          public void doChat(ChatRequest request, StreamingChatResponseHandler handler) {
            handler.onPartialResponse("Hi");
            handler.onError(new RateLimitException("Slow down"));
          }

          @Override
          public List<ChatModelListener> listeners() {
            return listeners;
          }
        };

    assertThatThrownBy(() -> stream(throttled)).hasCauseInstanceOf(RateLimitException.class);

    assertUnpriced("no_usage");
  }

  @Test
  void embeddingsOfZeroTokensAreUnknownNotFree() {
    server.reply("{'data':[{'index':0,'embedding':[0.1]}],'usage':{'prompt_tokens':0}}");

    OpenAiEmbeddingModel.builder()
        .baseUrl(server.url())
        .modelName("text-embedding-3-small")
        .build()
        .addListener(LangChain4jTracing.listener(spanmint, "openai"))
        .embed("Hello");

    assertUnpriced("no_usage");
  }

  @Test
  void openWeightsHaveNoCostWhereNoHostIsTold() {
    server.reply(
        """
        {'id':'r','model':'gpt-oss-120b','status':'completed',
         'usage':{'input_tokens':9,'output_tokens':5},
         'output':[{'type':'message','content':[{'type':'output_text','text':'Hi'}]}]}""");

    responses(listeners).chat("Hello");

    assertUnpriced("unknown_provider");
  }

  @Test
  void listenerNamesTheProviderOfModelsThatTellNoHost() {
    List<ChatModelListener> named = List.of(LangChain4jTracing.listener(spanmint, "gateway"));

    server.reply(GROUNDED);
    gemini(named).chat("Hello");
    server.reply(
        """
        {'id':'r','model':'gpt-5','status':'completed','usage':{'input_tokens':9,'output_tokens':5},
         'output':[{'type':'message','content':[{'type':'output_text','text':'Hi'}]}]}""");
    responses(named).chat("Hello");

    assertThat(telemetry.spans(2))
        .allSatisfy(
            span ->
                assertThat(attributes(span))
                    .containsEntry(PROVIDER, "gateway")
                    .containsEntry(REASON, "unknown_model"));
  }

  @Test
  void geminiAndResponsesModelsTellTheirHostInATracedService() {
    interface Desk {
      String ask(String question);
    }
    server.reply(geminiChunk("g", "'finishReason':'STOP'", ""));
    LangChain4jTracing.traced(spanmint, AiServices.builder(Desk.class))
        .chatModel(gemini(listeners))
        .build()
        .ask("Hello");
    server.reply(
        "{'id':'r','model':'gpt-5','status':'completed','output':[{'type':'message','content':[{'type':'output_text','text':'Hi'}]}],'usage':{'input_tokens':9,'output_tokens':1}}");
    LangChain4jTracing.traced(spanmint, AiServices.builder(Desk.class))
        .chatModel(responses(listeners))
        .build()
        .ask("Hello");

    assertThat(telemetry.spans())
        .filteredOn(span -> span.getName().startsWith("chat"))
        .allSatisfy(span -> assertThat(attributes(span)).containsKey("server.address"))
        .extracting(span -> attributes(span).get(REASON))
        .containsExactly(null, "unknown_provider");
  }

  @Test
  void geminiImageSearchIsUnpriced() {
    server.reply(GROUNDED.replace("webSearchQueries", "imageSearchQueries"));

    gemini(listeners).chat("Hello");

    assertUnpriced("other_charge");
  }

  @Test
  void geminiReplyHasItsTier() {
    server.reply(geminiChunk("r", "'finishReason':'STOP'", ",'serviceTier':'priority'"));

    gemini(listeners).chat("Hello");

    assertUnpriced("missing_rate");
  }

  @Test
  void geminiAudioHasItsRate() {
    server.reply(
        geminiChunk(
            "r",
            "'finishReason':'STOP'",
            ",'promptTokensDetails':[{'modality':'AUDIO','tokenCount':1000}]"));

    gemini(listeners).chat(UserMessage.from(AudioContent.from("QUJD", "audio/wav")));

    assertCost(0.00225);
  }

  @Test
  void geminiGroundingIsCharged() {
    server.reply(GROUNDED);

    gemini(listeners).chat("Hello");

    assertCost(0.03655);
    assertThat(telemetry.everything()).doesNotContain("secret");
  }

  @Test
  void geminiStreamsSideBySideKeepTheirOwnGrounding() {
    StreamingChatModel model = geminiStream().build();
    for (int call = 0; call < 20; call++) {
      String first = call % 2 == 0 ? SEARCHED : "'index':0";
      server.stream(
          List.of(geminiChunk("r", first, ""), geminiChunk("r", "'finishReason':'STOP'", "")));
    }

    IntStream.range(0, 20).mapToObj(call -> start(model)).toList().forEach(CompletableFuture::join);

    assertThat(telemetry.spans(20).stream().map(span -> Math.round(cost(span) * 1e5)))
        .containsOnly(155L, 3655L)
        .filteredOn(cost -> cost == 155)
        .hasSize(10);
  }

  /** As an event loop may, this client delivers part of another stream in between. */
  @Test
  void geminiStreamThatLostItsThreadIsUnpriced() {
    List<ServerSentEventListener> streams = new ArrayList<>();
    HttpClient held =
        new HttpClient() {
          @Override
          public SuccessfulHttpResponse execute(HttpRequest request) {
            throw new UnsupportedOperationException();
          }

          @Override
          public void execute(
              HttpRequest request, ServerSentEventParser parser, ServerSentEventListener stream) {
            streams.add(stream);
          }
        };
    HttpClientBuilder real = HttpClientBuilderLoader.loadHttpClientBuilder();
    StreamingChatModel model =
        geminiStream()
            .httpClientBuilder(
                Proxies.of(
                    HttpClientBuilder.class,
                    real,
                    call -> call.is("build", 0) ? held : call.proceed()))
            .build();
    BiConsumer<Integer, String> send =
        (stream, candidate) ->
            streams
                .get(stream)
                .onEvent(
                    new ServerSentEvent(
                        null, FakeProvider.json(geminiChunk("r" + stream, candidate, ""))));
    List<CompletableFuture<?>> calls = List.of(start(model), start(model));

    send.accept(0, "'finishReason':'STOP'");
    send.accept(1, SEARCHED);
    streams.get(0).onClose();

    assertThat(tokens(telemetry.onlySpan())).isEqualTo("1000/500");
    assertUnpriced("incomplete_usage");
    streams.get(1).onClose();
    assertThat(calls).allMatch(CompletableFuture::isDone);
  }

  @Test
  void failureWithinAGeminiStreamMayBeBilled() {
    server.stream(
        List.of(
            geminiChunk("r", "'index':0", ""),
            "{'error':{'code':429,'status':'RESOURCE_EXHAUSTED'}}"));

    start(geminiStream().build()).handle((response, failure) -> null).join();

    assertUnpriced("no_usage");
    assertThat(attributes(telemetry.onlySpan())).containsKey("error.type");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'candidates':[{", "{'candidates':7}", "<html>"})
  void malformedGeminiReplyFailsInLangChain4jsParser(String reply) {
    server.reply(reply);

    Throwable failure = catchThrowable(() -> gemini(listeners).chat("Hello"));

    assertThat(failure).rootCause().isInstanceOf(JsonProcessingException.class);
    assertThat(cost(telemetry.onlySpan())).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "OPEN_AI, gpt-5, 1023, ",
    "OPEN_AI, gpt-5, 1024, incomplete_usage",
    "GOOGLE_VERTEX_AI_GEMINI, gemini-2.5-flash, 5, incomplete_usage"
  })
  void bareCountsAreUnpricedIfTheyMayHideACharge(
      ModelProvider provider, String model, int input, String reason) {
    new ChatModel() {
      @Override
      public ChatResponse doChat(ChatRequest request) {
        return ChatResponse.builder()
            .aiMessage(AiMessage.from("Hi"))
            .modelName(model)
            .tokenUsage(new TokenUsage(input, 5))
            .build();
      }

      @Override
      public ModelProvider provider() {
        return provider;
      }

      @Override
      public List<ChatModelListener> listeners() {
        return listeners;
      }
    }.chat("Hello");

    assertThat(tokens(telemetry.onlySpan())).isEqualTo(input + "/5");
    assertThat(attributes(telemetry.onlySpan()).get(REASON)).isEqualTo(reason);
  }

  private static String geminiChunk(String id, String ofCandidate, String ofUsage) {
    return ("{'responseId':'%s','modelVersion':'gemini-2.5-flash','candidates':[{%s,"
            + "'content':{'role':'model','parts':[{'text':'Hi'}]}}],'usageMetadata':"
            + "{'promptTokenCount':1000,'candidatesTokenCount':500,'totalTokenCount':1500%s}}")
        .formatted(id, ofCandidate, ofUsage);
  }

  private GoogleAiGeminiStreamingChatModel.GoogleAiGeminiStreamingChatModelBuilder geminiStream() {
    return GoogleAiGeminiStreamingChatModel.builder()
        .baseUrl(server.url())
        .apiKey("key")
        .modelName("gemini-2.5-flash")
        .listeners(listeners);
  }

  private static String completion(String model) {
    return "{'model':'%s','choices':[{'message':{'content':'Hi'},'finish_reason':'stop'}],%s}"
        .formatted(model, OPENAI_USAGE);
  }

  private ChatModel openAi(String model, List<ChatModelListener> listeners) {
    server.reply(completion(model));
    return OpenAiChatModel.builder()
        .baseUrl(server.url())
        .modelName(model)
        .maxRetries(0)
        .listeners(listeners)
        .build();
  }

  private ChatModel anthropic(List<ChatModelListener> listeners) {
    return AnthropicChatModel.builder()
        .baseUrl(server.url())
        .apiKey("key")
        .modelName("claude-sonnet-5")
        .listeners(listeners)
        .build();
  }

  private ChatModel responses(List<ChatModelListener> listeners) {
    return OpenAiResponsesChatModel.builder()
        .baseUrl(server.url())
        .apiKey("key")
        .modelName("gpt-5")
        .listeners(listeners)
        .build();
  }

  private ChatModel gemini(List<ChatModelListener> listeners) {
    return GoogleAiGeminiChatModel.builder()
        .baseUrl(server.url())
        .apiKey("key")
        .modelName("gemini-2.5-flash")
        .maxRetries(0)
        .listeners(listeners)
        .build();
  }

  private static ChatResponse stream(StreamingChatModel model) throws Exception {
    return start(model).get();
  }

  private static CompletableFuture<ChatResponse> start(StreamingChatModel model) {
    CompletableFuture<ChatResponse> done = new CompletableFuture<>();
    model.chat(
        "Hello",
        new StreamingChatResponseHandler() {
          @Override
          public void onPartialResponse(String text) {}

          @Override
          public void onCompleteResponse(ChatResponse response) {
            done.complete(response);
          }

          @Override
          public void onError(Throwable failure) {
            done.completeExceptionally(failure);
          }
        });
    return done.orTimeout(60, TimeUnit.SECONDS);
  }

  private void assertCost(double dollars) {
    assertThat(cost(telemetry.onlySpan())).isCloseTo(dollars, within(1e-9));
  }

  private void assertUnpriced(String reason) {
    assertThat(attributes(telemetry.onlySpan()))
        .containsEntry(REASON, reason)
        .doesNotContainKey("spanmint.cost_usd");
  }
}
