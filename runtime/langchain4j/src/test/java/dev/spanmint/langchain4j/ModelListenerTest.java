package dev.spanmint.langchain4j;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_EMBEDDINGS_DIMENSION_COUNT;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_INPUT_MESSAGES;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROVIDER_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_TEMPERATURE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RESPONSE_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_OUTPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_REASONING_OUTPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.COST_USD;
import static io.opentelemetry.sdk.testing.assertj.OpenTelemetryAssertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.anthropic.AnthropicTokenUsage;
import dev.langchain4j.model.bedrock.BedrockTokenUsage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.chat.listener.ChatModelRequestContext;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.googleai.GoogleAiGeminiChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiTokenUsage;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiEmbeddingModel;
import dev.langchain4j.model.output.TokenUsage;
import dev.spanmint.Spanmint;
import dev.spanmint.fixtures.FakeProvider;
import dev.spanmint.fixtures.Warnings;
import java.util.HashMap;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Each provider's real model against a server that gives one canned reply. */
class ModelListenerTest extends Recorded {
  private static final String ANTHROPIC_REPLY =
      """
      {"id":"msg_1","model":"claude-sonnet-5","stop_reason":"end_turn",
       "content":[{"type":"text","text":"Hi"}],
       "usage":{"input_tokens":100,"output_tokens":5,
                "cache_read_input_tokens":10000,"cache_creation_input_tokens":2000}}""";

  private final SpanmintModelListener listener = LangChain4jTracing.listener(spanmint);
  @AutoClose private final FakeProvider server = new FakeProvider();

  @Test
  void anthropicInputIncludesTheCache() {
    anthropic().temperature(0.5).build().chat("Hello");

    assertUsage(12_100, 5);
    assertThat(span("chat claude-sonnet-5"))
        .hasAttribute(GEN_AI_PROVIDER_NAME, "anthropic")
        .hasAttribute(GEN_AI_REQUEST_TEMPERATURE, 0.5)
        .hasAttribute(GEN_AI_RESPONSE_ID, "msg_1")
        .hasAttribute(GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS, 10_000L);
  }

  @Test
  void openAiCountsAreInclusiveAlready() {
    openAi(
        listener,
        """
        {"prompt_tokens":10000,"completion_tokens":2000,"total_tokens":12000,
         "prompt_tokens_details":{"cached_tokens":8000},
         "completion_tokens_details":{"reasoning_tokens":1500}}""");

    assertUsage(10_000, 2_000);
    assertThat(span("chat"))
        .hasAttribute(GEN_AI_PROVIDER_NAME, "openai")
        .hasAttribute(GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS, 8_000L)
        .hasAttribute(GEN_AI_USAGE_REASONING_OUTPUT_TOKENS, 1_500L);
  }

  @Test
  void compatibleServerThatTotalsReasoningApart() {
    openAi(
        LangChain4jTracing.listener(spanmint, "x_ai"),
        """
        {"prompt_tokens":100,"completion_tokens":20,"total_tokens":420,
         "completion_tokens_details":{"reasoning_tokens":300}}""");

    assertUsage(100, 320);
    assertThat(span("chat")).hasAttribute(GEN_AI_PROVIDER_NAME, "x_ai");
  }

  @Test
  void geminiOutputIncludesThoughts() {
    String url =
        serve(
            """
            {"candidates":[{"content":{"role":"model","parts":[{"text":"Hi"}]},"finishReason":"STOP"}],
             "usageMetadata":{"promptTokenCount":100,"candidatesTokenCount":20,"totalTokenCount":420,
                              "thoughtsTokenCount":300,"cachedContentTokenCount":60}}""");

    GoogleAiGeminiChatModel.builder()
        .baseUrl(url)
        .apiKey("key")
        .modelName(MODEL)
        .listeners(List.of(listener))
        .build()
        .chat("Hello");

    assertUsage(100, 320);
    assertThat(span("chat"))
        .hasAttribute(GEN_AI_PROVIDER_NAME, "gcp.gemini")
        .hasAttribute(GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS, 60L);
  }

  @Test
  void bedrockInputIncludesTheCache() {
    TokenUsage usage =
        BedrockTokenUsage.builder()
            .inputTokenCount(100)
            .outputTokenCount(5)
            .cacheReadInputTokens(10_000)
            .cacheWriteInputTokens(2_000)
            .build();

    reporting(usage, listener).chat("Hello");

    assertUsage(12_100, 5);
  }

  @Test
  void geminiCountsWithoutTheirReplyAreUnpriced() {
    TokenUsage usage =
        GoogleAiGeminiTokenUsage.builder()
            .inputTokenCount(200)
            .outputTokenCount(300)
            .thoughtsTokenCount(200)
            .totalTokenCount(20_700)
            .build();

    reporting(usage, LangChain4jTracing.listener(spanmint, "anthropic")).chat("Hello");

    assertUsage(20_200, 500);
    assertThat(span("chat").getAttributes().get(COST_USD)).isNull();
  }

  @Test
  void missingUsageIsAbsentNotZero() {
    reporting(null, listener).chat("Hello");
    reporting(new TokenUsage(), listener).chat("Hello");
    reporting(
            AnthropicTokenUsage.builder().inputTokenCount(0).outputTokenCount(0).build(), listener)
        .chat("Hello");

    assertThat(spans("chat"))
        .hasSize(3)
        .flatExtracting(span -> span.getAttributes().asMap().keySet())
        .doesNotContain(GEN_AI_USAGE_INPUT_TOKENS, GEN_AI_USAGE_OUTPUT_TOKENS, COST_USD);
  }

  @Test
  void twoListenersGiveOneSpan() {
    reporting(new TokenUsage(3, 4), listener, LangChain4jTracing.listener(spanmint)).chat("Hello");

    assertUsage(3, 4);
  }

  @Test
  @SuppressWarnings("deprecation") // Releases before 1.24 have no builder.
  void faultOfOursIsLoggedOnceAndGoesNoFurther() {
    ChatRequest unreadable =
        new ChatRequest(ChatRequest.builder().messages(UserMessage.from("Hello"))) {
          @Override
          public List<ChatMessage> messages() {
            throw new AbstractMethodError("messages");
          }
        };

    List<String> logged =
        Warnings.during(
            () -> {
              for (int call = 0; call < 2; call++) {
                listener.onRequest(new ChatModelRequestContext(unreadable, null, new HashMap<>()));
              }
            });

    assertThat(logged).singleElement().asString().contains("AbstractMethodError");
  }

  @Test
  void mediaShowsAsTypeAndSize() {
    reporting(null, listener)
        .chat(UserMessage.from(new ImageContent("QUJD".repeat(9), "image/png")));

    assertThat(span("chat").getAttributes().get(GEN_AI_INPUT_MESSAGES))
        .contains("image/png", "27")
        .doesNotContain("QUJD");
  }

  @Test
  void nothingIsCapturedByDefault() {
    reporting(null, LangChain4jTracing.listener(Spanmint.create(sdk))).chat("Hello");

    assertThat(span("chat").getAttributes().toString()).doesNotContain("Hello", "Goodbye");
  }

  @Test
  void embeddingsHaveUsageAndDimensions() {
    String url =
        serve(
            """
            {"model":"text-embedding-3-small","data":[{"index":0,"embedding":[0.1,0.2,0.3]}],
             "usage":{"prompt_tokens":1000,"total_tokens":1000}}""");

    OpenAiEmbeddingModel.builder()
        .baseUrl(url)
        .modelName("text-embedding-3-small")
        .build()
        .addListener(LangChain4jTracing.listener(spanmint, "openai"))
        .embed("Hello");

    assertThat(span("embeddings text-embedding-3-small"))
        .hasAttribute(GEN_AI_USAGE_INPUT_TOKENS, 1_000L)
        .hasAttribute(GEN_AI_EMBEDDINGS_DIMENSION_COUNT, 3L);
    assertThat(span("embeddings").getAttributes().get(COST_USD)).isCloseTo(2e-5, within(1e-12));
  }

  private AnthropicChatModel.AnthropicChatModelBuilder anthropic() {
    return AnthropicChatModel.builder()
        .baseUrl(serve(ANTHROPIC_REPLY))
        .apiKey("key")
        .modelName("claude-sonnet-5")
        .listeners(listener);
  }

  private void openAi(ChatModelListener listener, String usage) {
    String url =
        serve(
            """
            {"choices":[{"message":{"role":"assistant","content":"Hi"},"finish_reason":"stop"}],
             "usage":"""
                + usage
                + "}");
    OpenAiChatModel.builder().baseUrl(url).modelName(MODEL).listeners(listener).build().chat("Hi");
  }

  private static ChatModel reporting(TokenUsage usage, ChatModelListener... listeners) {
    return new ChatModel() {
      @Override
      public ChatResponse doChat(ChatRequest request) {
        return ChatResponse.builder()
            .modelName(MODEL)
            .aiMessage(AiMessage.from("Goodbye"))
            .tokenUsage(usage)
            .build();
      }

      @Override
      public List<ChatModelListener> listeners() {
        return List.of(listeners);
      }
    };
  }

  private String serve(String json) {
    return server.reply(json).url() + "/v1";
  }

  private void assertUsage(long input, long output) {
    assertThat(span("chat"))
        .hasAttribute(GEN_AI_USAGE_INPUT_TOKENS, input)
        .hasAttribute(GEN_AI_USAGE_OUTPUT_TOKENS, output);
  }
}
