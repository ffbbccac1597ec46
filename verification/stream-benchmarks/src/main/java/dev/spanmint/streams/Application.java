package dev.spanmint.streams;

import static dev.spanmint.streams.StandIn.KEY;

import dev.langchain4j.model.anthropic.AnthropicStreamingChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.TokenStream;
import dev.spanmint.Spanmint;
import dev.spanmint.langchain4j.LangChain4jTracing;
import io.micrometer.observation.ObservationRegistry;
import java.time.Duration;
import java.util.List;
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
final class Application {
  @EnableAutoConfiguration
  static class Starters {}

  interface Assistant {
    TokenStream ask(String question);
  }

  private final ConfigurableApplicationContext context;
  private final String url;
  private final String anthropicUrl;
  private final boolean traced;

  Application(String url, boolean traced, SpanCheck check) {
    this.url = url;
    anthropicUrl = url.replace("127.0.0.1", "localhost");
    this.traced = traced;
    context =
        new SpringApplicationBuilder(Starters.class)
            .web(WebApplicationType.NONE)
            .initializers(boot -> boot.getBeanFactory().registerSingleton("check", check))
            .properties(
                "spring.main.banner-mode=off",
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

  Supplier<String> springAiOnOpenAi() {
    return springAi("openAiChatModel");
  }

  Supplier<String> springAiOnAnthropic() {
    return springAi("anthropicChatModel");
  }

  Supplier<String> langChain4jOnOpenAi() {
    return langChain4j(
        OpenAiStreamingChatModel.builder()
            .baseUrl(url)
            .apiKey(KEY)
            .modelName(Replies.GPT)
            .listeners(listeners())
            .build());
  }

  Supplier<String> langChain4jOnAnthropic() {
    return langChain4j(
        AnthropicStreamingChatModel.builder()
            .baseUrl(anthropicUrl)
            .apiKey(KEY)
            .modelName(Replies.CLAUDE)
            .listeners(listeners())
            .build());
  }

  private List<ChatModelListener> listeners() {
    return traced
        ? List.of(LangChain4jTracing.listener(context.getBean(Spanmint.class)))
        : List.of();
  }

  private Supplier<String> springAi(String model) {
    ChatClient client =
        ChatClient.create(
            context.getBean(model, ChatModel.class), context.getBean(ObservationRegistry.class));
    return () ->
        Objects.requireNonNull(
            client.prompt("Hello").stream()
                .content()
                .collect(Collectors.joining())
                .block(Duration.ofMinutes(1)));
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
}
