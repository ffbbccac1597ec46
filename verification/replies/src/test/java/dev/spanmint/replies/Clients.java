package dev.spanmint.replies;

import com.anthropic.client.AnthropicClient;
import com.anthropic.client.okhttp.AnthropicOkHttpClient;
import com.anthropic.models.messages.MessageCreateParams;
import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import com.openai.client.OpenAIClient;
import com.openai.client.okhttp.OpenAIOkHttpClient;
import com.openai.models.chat.completions.ChatCompletionCreateParams;
import com.openai.models.responses.ResponseCreateParams;
import dev.spanmint.Spanmint;
import dev.spanmint.anthropic.AnthropicTracing;
import dev.spanmint.bedrock.BedrockTracing;
import dev.spanmint.fixtures.Row;
import dev.spanmint.gemini.GeminiTracing;
import dev.spanmint.openai.OpenAiTracing;
import java.net.URI;
import java.util.List;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.http.Protocol;
import software.amazon.awssdk.http.nio.netty.NettyNioAsyncHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeAsyncClient;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeBaseClientBuilder;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeClient;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseStreamResponseHandler;

/** The providers' own clients, pointed at one server, with made-up keys. */
final class Clients implements AutoCloseable {
  static final String KEY = "not-a-key";

  final String url;
  final BedrockRuntimeClient bedrock;
  final BedrockRuntimeAsyncClient bedrockAsync;
  private final OpenAIClient openAi;
  private final AnthropicClient anthropic;

  Clients(String url) {
    this.url = url;
    openAi = OpenAIOkHttpClient.builder().baseUrl(url).apiKey(KEY).build();
    anthropic = AnthropicOkHttpClient.builder().baseUrl(url).apiKey(KEY).build();
    bedrock = local(BedrockRuntimeClient.builder()).build();
    bedrockAsync =
        local(BedrockRuntimeAsyncClient.builder())
            .httpClientBuilder(NettyNioAsyncHttpClient.builder().protocol(Protocol.HTTP1_1))
            .build();
  }

  private <B extends BedrockRuntimeBaseClientBuilder<B, ?>> B local(B builder) {
    return builder
        .endpointOverride(URI.create(url))
        .region(Region.US_EAST_1)
        .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(KEY, KEY)))
        .overrideConfiguration(none -> none.defaultProfileFile(ProfileFile.aggregator().build()));
  }

  List<Receiver> receivers() {
    return List.of(
        Receiver.of("OpenAI's client", "openai-chat", this::chat),
        Receiver.of("OpenAI's client", "openai-responses", this::respond),
        Receiver.of("Anthropic's client", "anthropic", this::message),
        Receiver.of("Google's client", "gemini", this::generate),
        Receiver.of("AWS's client", "converse", this::converse),
        new Receiver(
            "AWS's InvokeModel",
            row -> row.format().equals("anthropic") && "aws.bedrock".equals(row.provider()),
            this::invoke));
  }

  private void chat(Spanmint spanmint, Row row) {
    var service = OpenAiTracing.wrap(spanmint, openAi).chat().completions();
    var request =
        ChatCompletionCreateParams.builder().model(row.model()).addUserMessage("Hello").build();
    if (row.isStream()) {
      try (var events = service.createStreaming(request)) {
        events.stream().forEach(event -> {});
      }
    } else {
      service.create(request);
    }
  }

  private void respond(Spanmint spanmint, Row row) {
    var service = OpenAiTracing.wrap(spanmint, openAi).responses();
    var request = ResponseCreateParams.builder().model(row.model()).input("Hello").build();
    if (row.isStream()) {
      try (var events = service.createStreaming(request)) {
        events.stream().forEach(event -> {});
      }
    } else {
      service.create(request);
    }
  }

  private void message(Spanmint spanmint, Row row) {
    var service = AnthropicTracing.wrap(spanmint, anthropic).messages();
    var request =
        MessageCreateParams.builder()
            .model(row.model())
            .maxTokens(9)
            .addUserMessage("Hello")
            .build();
    if (row.isStream()) {
      try (var events = service.createStreaming(request)) {
        events.stream().forEach(event -> {});
      }
    } else {
      service.create(request);
    }
  }

  private void generate(Spanmint spanmint, Row row) {
    try (Client client =
        Client.builder()
            .vertexAI(false)
            .apiKey(KEY)
            .httpOptions(HttpOptions.builder().baseUrl(url).build())
            .clientOptions(GeminiTracing.options(spanmint))
            .build()) {
      if (row.isStream()) {
        try (var events = client.models.generateContentStream(row.model(), "Hello", null)) {
          events.forEach(event -> {});
        }
      } else {
        client.models.generateContent(row.model(), "Hello", null);
      }
    }
  }

  private void converse(Spanmint spanmint, Row row) {
    if (row.isStream()) {
      BedrockTracing.wrap(spanmint, bedrockAsync)
          .converseStream(
              request -> request.modelId(row.model()),
              ConverseStreamResponseHandler.builder().subscriber(event -> {}).build())
          .join();
    } else {
      BedrockTracing.wrap(spanmint, bedrock).converse(request -> request.modelId(row.model()));
    }
  }

  private void invoke(Spanmint spanmint, Row row) {
    SdkBytes body =
        SdkBytes.fromUtf8String("{\"anthropic_version\":\"bedrock-2023-05-31\",\"messages\":[]}");
    BedrockTracing.wrap(spanmint, bedrock)
        .invokeModel(request -> request.modelId(row.model()).body(body));
  }

  @Override
  public void close() {
    openAi.close();
    anthropic.close();
    bedrock.close();
    bedrockAsync.close();
  }
}
