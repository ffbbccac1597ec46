package dev.spanmint.replies;

import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.anthropic.AnthropicStreamingChatModel;
import dev.langchain4j.model.bedrock.BedrockCachePointPlacement;
import dev.langchain4j.model.bedrock.BedrockChatModel;
import dev.langchain4j.model.bedrock.BedrockChatRequestParameters;
import dev.langchain4j.model.bedrock.BedrockServiceTier;
import dev.langchain4j.model.bedrock.BedrockStreamingChatModel;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.googleai.GoogleAiGeminiChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiStreamingChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiResponsesChatModel;
import dev.langchain4j.model.openai.OpenAiResponsesStreamingChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.spanmint.fixtures.Row;
import dev.spanmint.langchain4j.LangChain4jTracing;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.bedrockruntime.model.CacheTTL;

/** LangChain4j's models, each with the listener. */
final class LangChain4jModels {
  private LangChain4jModels() {}

  static List<Receiver> receivers(Clients clients) {
    return List.of(
        receiver(
            "openai-chat",
            (row, listeners) ->
                OpenAiChatModel.builder()
                    .baseUrl(clients.url)
                    .apiKey(Clients.KEY)
                    .modelName(row.model())
                    .listeners(listeners)
                    .build(),
            (row, listeners) ->
                OpenAiStreamingChatModel.builder()
                    .baseUrl(clients.url)
                    .apiKey(Clients.KEY)
                    .modelName(row.model())
                    .listeners(listeners)
                    .build()),
        receiver(
            "openai-responses",
            (row, listeners) ->
                OpenAiResponsesChatModel.builder()
                    .baseUrl(clients.url)
                    .apiKey(Clients.KEY)
                    .modelName(row.model())
                    .listeners(listeners)
                    .build(),
            (row, listeners) ->
                OpenAiResponsesStreamingChatModel.builder()
                    .baseUrl(clients.url)
                    .apiKey(Clients.KEY)
                    .modelName(row.model())
                    .listeners(listeners)
                    .build()),
        receiver(
            "anthropic",
            (row, listeners) ->
                AnthropicChatModel.builder()
                    .baseUrl(clients.url)
                    .apiKey(Clients.KEY)
                    .modelName(row.model())
                    .listeners(listeners)
                    .build(),
            (row, listeners) ->
                AnthropicStreamingChatModel.builder()
                    .baseUrl(clients.url)
                    .apiKey(Clients.KEY)
                    .modelName(row.model())
                    .listeners(listeners)
                    .build()),
        receiver(
            "gemini",
            (row, listeners) ->
                GoogleAiGeminiChatModel.builder()
                    .baseUrl(clients.url)
                    .apiKey(Clients.KEY)
                    .modelName(row.model())
                    .listeners(listeners)
                    .build(),
            (row, listeners) ->
                GoogleAiGeminiStreamingChatModel.builder()
                    .baseUrl(clients.url)
                    .apiKey(Clients.KEY)
                    .modelName(row.model())
                    .listeners(listeners)
                    .build()),
        receiver(
            "converse",
            (row, listeners) ->
                BedrockChatModel.builder()
                    .client(clients.bedrock)
                    .region(Region.US_EAST_1)
                    .modelId(row.model())
                    .listeners(listeners)
                    .build(),
            (row, listeners) ->
                BedrockStreamingChatModel.builder()
                    .client(clients.bedrockAsync)
                    .region(Region.US_EAST_1)
                    .modelId(row.model())
                    .listeners(listeners)
                    .build()));
  }

  /** LangChain4j keeps neither of these from Bedrock's reply, so they must be in the request. */
  private static ChatRequest request(Row row) {
    var settings = BedrockChatRequestParameters.builder();
    if (row.asksFor("1h")) {
      settings.promptCaching(BedrockCachePointPlacement.AFTER_USER_MESSAGE, CacheTTL.VALUE_1_H);
    } else if (row.asksFor("reserved")) {
      settings.serviceTier(BedrockServiceTier.RESERVED);
    }
    return ChatRequest.builder()
        .messages(UserMessage.from("Hello"))
        .parameters(settings.build())
        .build();
  }

  private static Receiver receiver(
      String format,
      BiFunction<Row, List<ChatModelListener>, ChatModel> blocking,
      BiFunction<Row, List<ChatModelListener>, StreamingChatModel> streaming) {
    return Receiver.of(
        "LangChain4j",
        format,
        (spanmint, row) -> {
          List<ChatModelListener> listeners = List.of(LangChain4jTracing.listener(spanmint));
          if (row.isStream()) {
            drain(streaming.apply(row, listeners));
          } else {
            blocking.apply(row, listeners).chat(request(row));
          }
        });
  }

  private static void drain(StreamingChatModel model) {
    CompletableFuture<ChatResponse> done = new CompletableFuture<>();
    model.chat(
        "Hello",
        new StreamingChatResponseHandler() {
          @Override
          public void onCompleteResponse(ChatResponse response) {
            done.complete(response);
          }

          @Override
          public void onError(Throwable failure) {
            done.completeExceptionally(failure);
          }
        });
    done.orTimeout(60, TimeUnit.SECONDS).join();
  }
}
