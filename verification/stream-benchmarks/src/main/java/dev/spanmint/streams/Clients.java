package dev.spanmint.streams;

import static dev.spanmint.streams.StandIn.KEY;

import com.anthropic.client.AnthropicClient;
import com.anthropic.client.okhttp.AnthropicOkHttpClient;
import com.anthropic.models.messages.MessageCreateParams;
import com.google.genai.Client;
import com.google.genai.types.Content;
import com.google.genai.types.HttpOptions;
import com.google.genai.types.Part;
import com.openai.client.OpenAIClient;
import com.openai.client.okhttp.OpenAIOkHttpClient;
import com.openai.models.chat.completions.ChatCompletionCreateParams;
import dev.spanmint.Spanmint;
import dev.spanmint.anthropic.AnthropicTracing;
import dev.spanmint.bedrock.BedrockTracing;
import dev.spanmint.gemini.GeminiTracing;
import dev.spanmint.openai.OpenAiTracing;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.testing.exporter.InMemoryMetricReader;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.http.Protocol;
import software.amazon.awssdk.http.nio.netty.NettyNioAsyncHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeAsyncClient;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeClient;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlock;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlockDeltaEvent;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseRequest;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseStreamRequest;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseStreamResponseHandler;
import software.amazon.awssdk.services.bedrockruntime.model.Message;

/**
 * The providers' own clients, bare or wrapped. Each method takes how many messages to send, builds
 * the request once, and returns a call that gives the whole answer.
 */
final class Clients {
  /** 500 bytes. */
  private static final String MESSAGE =
      "It was 4 degrees at \"Kloten\" today, with a wind.\n".repeat(10) + "Why is it?";

  private final String url;
  private final @Nullable Spanmint spanmint;

  Clients(String url, boolean traced, SpanCheck check) {
    this.url = url;
    spanmint = traced ? Spanmint.create(withMetrics(check)) : null;
  }

  private static OpenTelemetrySdk withMetrics(SpanCheck check) {
    return OpenTelemetrySdk.builder()
        .setTracerProvider(SdkTracerProvider.builder().addSpanProcessor(check).build())
        .setMeterProvider(
            SdkMeterProvider.builder().registerMetricReader(InMemoryMetricReader.create()).build())
        .build();
  }

  Supplier<String> anthropic(int messages, boolean streamed) {
    AnthropicClient bare = AnthropicOkHttpClient.builder().baseUrl(url).apiKey(KEY).build();
    AnthropicClient client = spanmint == null ? bare : AnthropicTracing.wrap(spanmint, bare);
    var builder = MessageCreateParams.builder().model(Replies.CLAUDE).maxTokens(4_096);
    converse(messages, builder::addUserMessage, builder::addAssistantMessage);
    var request = builder.build();
    if (!streamed) {
      return () -> client.messages().create(request).content().get(0).asText().text();
    }
    return gathering(
        text -> {
          try (var events = client.messages().createStreaming(request)) {
            events.stream()
                .forEach(
                    event ->
                        event
                            .contentBlockDelta()
                            .ifPresent(block -> text.append(block.delta().asText().text())));
          }
        });
  }

  Supplier<String> openAi(int messages, boolean streamed) {
    OpenAIClient bare = OpenAIOkHttpClient.builder().baseUrl(url).apiKey(KEY).build();
    OpenAIClient client = spanmint == null ? bare : OpenAiTracing.wrap(spanmint, bare, "openai");
    var builder = ChatCompletionCreateParams.builder().model(Replies.GPT);
    converse(messages, builder::addUserMessage, builder::addAssistantMessage);
    var request = builder.build();
    if (!streamed) {
      return () ->
          client
              .chat()
              .completions()
              .create(request)
              .choices()
              .get(0)
              .message()
              .content()
              .orElseThrow();
    }
    return gathering(
        text -> {
          try (var chunks = client.chat().completions().createStreaming(request)) {
            chunks.stream()
                .forEach(
                    chunk ->
                        chunk
                            .choices()
                            .forEach(choice -> choice.delta().content().ifPresent(text::append)));
          }
        });
  }

  Supplier<String> gemini(int messages, boolean streamed) {
    Client.Builder builder =
        Client.builder()
            .vertexAI(false)
            .apiKey(KEY)
            .httpOptions(HttpOptions.builder().baseUrl(url).build());
    Client client =
        (spanmint == null ? builder : builder.clientOptions(GeminiTracing.options(spanmint)))
            .build();
    List<Content> history = new ArrayList<>();
    converse(
        messages,
        text -> history.add(Content.builder().role("user").parts(Part.fromText(text)).build()),
        text -> history.add(Content.builder().role("model").parts(Part.fromText(text)).build()));
    if (!streamed) {
      return () ->
          Objects.requireNonNull(
              client.models.generateContent(Replies.GEMINI, history, null).text());
    }
    return gathering(
        text -> {
          try (var chunks = client.models.generateContentStream(Replies.GEMINI, history, null)) {
            chunks.forEach(chunk -> text.append(chunk.text()));
          }
        });
  }

  Supplier<String> bedrock(int messages, boolean streamed) {
    List<Message> history = new ArrayList<>();
    converse(
        messages,
        text ->
            history.add(
                Message.builder().role("user").content(ContentBlock.fromText(text)).build()),
        text ->
            history.add(
                Message.builder().role("assistant").content(ContentBlock.fromText(text)).build()));
    return streamed ? bedrockStream(history) : bedrockCall(history);
  }

  private Supplier<String> bedrockCall(List<Message> history) {
    BedrockRuntimeClient bare = local(BedrockRuntimeClient.builder()).build();
    BedrockRuntimeClient client = spanmint == null ? bare : BedrockTracing.wrap(spanmint, bare);
    var request =
        ConverseRequest.builder().modelId(Replies.CLAUDE_ON_BEDROCK).messages(history).build();
    return () -> client.converse(request).output().message().content().get(0).text();
  }

  private Supplier<String> bedrockStream(List<Message> history) {
    BedrockRuntimeAsyncClient bare =
        local(BedrockRuntimeAsyncClient.builder())
            .httpClientBuilder(NettyNioAsyncHttpClient.builder().protocol(Protocol.HTTP1_1))
            .build();
    BedrockRuntimeAsyncClient client =
        spanmint == null ? bare : BedrockTracing.wrap(spanmint, bare);
    var request =
        ConverseStreamRequest.builder()
            .modelId(Replies.CLAUDE_ON_BEDROCK)
            .messages(history)
            .build();
    return gathering(
        text -> {
          var handler =
              ConverseStreamResponseHandler.builder()
                  .subscriber(
                      event -> {
                        if (event instanceof ContentBlockDeltaEvent block) {
                          text.append(block.delta().text());
                        }
                      });
          client.converseStream(request, handler.build()).join();
        });
  }

  /** States every setting that the SDK would otherwise look for on this machine or its network. */
  private <B extends AwsClientBuilder<B, ?>> B local(B builder) {
    return builder
        .endpointOverride(URI.create(url))
        .region(Region.US_EAST_1)
        .defaultsMode(DefaultsMode.LEGACY)
        .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(KEY, KEY)))
        .overrideConfiguration(none -> none.defaultProfileFile(ProfileFile.aggregator().build()));
  }

  private static void converse(int messages, Consumer<String> user, Consumer<String> assistant) {
    for (int i = 0; i < messages; i++) {
      (i % 2 == 0 ? user : assistant).accept(MESSAGE);
    }
  }

  private static Supplier<String> gathering(Consumer<StringBuilder> stream) {
    return () -> {
      StringBuilder text = new StringBuilder();
      stream.accept(text);
      return text.toString();
    };
  }
}
