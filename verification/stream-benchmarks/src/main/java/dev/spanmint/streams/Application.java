package dev.spanmint.streams;

import dev.langchain4j.model.anthropic.AnthropicStreamingChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.TokenStream;
import dev.spanmint.Spanmint;
import dev.spanmint.langchain4j.LangChain4jTracing;
import io.micrometer.observation.ObservationRegistry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** A Boot application that has Boot's own tracing and metrics, with or without Spanmint. */
final class Application implements AutoCloseable {
  private static final String KEY = "not-a-key";

  @EnableAutoConfiguration
  static class Starters {}

  interface Assistant {
    TokenStream ask(String question);
  }

  private final ConfigurableApplicationContext context;
  private final String url;
  private final String anthropicUrl;
  private final boolean traced;

  Application(String url, boolean traced) {
    this.url = url;
    anthropicUrl = url.replace("127.0.0.1", "localhost");
    this.traced = traced;
    context =
        new SpringApplicationBuilder(Starters.class)
            .web(WebApplicationType.NONE)
            .properties(
                "spring.main.banner-mode=off",
                "logging.level.root=error",
                "management.tracing.sampling.probability=1",
                "spanmint.enabled=" + traced,
                "spanmint.providers[127.0.0.1]=openai",
                "spanmint.providers[localhost]=anthropic",
                "spring.ai.openai.api-key=" + KEY,
                "spring.ai.openai.base-url=" + url,
                "spring.ai.anthropic.api-key=" + KEY,
                "spring.ai.anthropic.base-url=" + anthropicUrl)
            .run();
  }

  /** Returns each way of streaming, which gives the whole answer. */
  Map<String, Supplier<String>> calls() {
    List<ChatModelListener> listeners =
        traced ? List.of(LangChain4jTracing.listener(context.getBean(Spanmint.class))) : List.of();
    Map<String, Supplier<String>> calls = new LinkedHashMap<>();
    calls.put("Spring AI, OpenAI", springAi("openAiChatModel"));
    calls.put("Spring AI, Anthropic", springAi("anthropicChatModel"));
    calls.put(
        "LangChain4j, OpenAI",
        langChain4j(
            OpenAiStreamingChatModel.builder()
                .baseUrl(url)
                .apiKey(KEY)
                .modelName("gpt-5")
                .listeners(listeners)
                .build()));
    calls.put(
        "LangChain4j, Anthropic",
        langChain4j(
            AnthropicStreamingChatModel.builder()
                .baseUrl(anthropicUrl)
                .apiKey(KEY)
                .modelName("claude-sonnet-5")
                .listeners(listeners)
                .build()));
    return calls;
  }

  private Supplier<String> springAi(String model) {
    ChatClient client =
        ChatClient.create(
            context.getBean(model, ChatModel.class), context.getBean(ObservationRegistry.class));
    return () ->
        Objects.requireNonNull(
            client.prompt("Hello").stream().content().collect(Collectors.joining()).block());
  }

  private Supplier<String> langChain4j(StreamingChatModel model) {
    AiServices<Assistant> builder = AiServices.builder(Assistant.class);
    Assistant assistant =
        (traced ? LangChain4jTracing.traced(context.getBean(Spanmint.class), builder) : builder)
            .streamingChatModel(model)
            .build();
    return () -> {
      CompletableFuture<String> answer = new CompletableFuture<>();
      StringBuilder text = new StringBuilder();
      assistant
          .ask("Hello")
          .onPartialResponse(text::append)
          .onCompleteResponse(response -> answer.complete(text.toString()))
          .onError(answer::completeExceptionally)
          .start();
      return answer.join();
    };
  }

  @Override
  public void close() {
    context.close();
  }
}
