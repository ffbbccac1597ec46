package dev.spanmint.springai;

import com.azure.ai.openai.OpenAIClientBuilder;
import com.azure.core.http.HttpPipelineBuilder;
import dev.spanmint.fixtures.Row;
import io.micrometer.observation.ObservationRegistry;
import java.net.URI;
import java.util.List;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.openai.api.OpenAiApi;
import org.springframework.beans.BeanWrapperImpl;
import org.springframework.context.support.GenericApplicationContext;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.http.Protocol;
import software.amazon.awssdk.http.nio.netty.NettyNioAsyncHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeAsyncClient;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeBaseClientBuilder;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeClient;

final class SpringAi1 implements Version {
  static {
    // Spring AI's builder looks for a region by itself, and would end up asking EC2 for it.
    System.setProperty("aws.region", "us-east-1");
    System.setProperty("aws.disableEc2Metadata", "true");
  }

  @Override
  public void addClients(GenericApplicationContext context, String url) {
    // With a key, Azure's client would demand HTTPS.
    context.registerBean(
        OpenAIClientBuilder.class,
        () -> new OpenAIClientBuilder().endpoint(url).pipeline(new HttpPipelineBuilder().build()));
    context.registerBean(
        BedrockRuntimeClient.class, () -> local(BedrockRuntimeClient.builder(), url).build());
    context.registerBean(
        BedrockRuntimeAsyncClient.class,
        () ->
            local(BedrockRuntimeAsyncClient.builder(), url)
                .httpClientBuilder(NettyNioAsyncHttpClient.builder().protocol(Protocol.HTTP1_1))
                .build());
  }

  private static <B extends BedrockRuntimeBaseClientBuilder<B, ?>> B local(B builder, String url) {
    AwsBasicCredentials key = AwsBasicCredentials.create(Application.KEY, Application.KEY);
    return builder
        .endpointOverride(URI.create(url))
        .region(Region.US_EAST_1)
        .credentialsProvider(StaticCredentialsProvider.create(key));
  }

  @Override
  public List<String> modelsFor(Row row) {
    return switch (row.format()) {
      case "openai-chat" ->
          row.provider() == null
              ? List.of("openAiChatModel")
              : List.of("openAiChatModel", "azureOpenAiChatModel");
      case "anthropic" -> List.of("anthropicChatModel");
      case "gemini" -> List.of("googleGenAiChatModel");
      // Its version of the AWS SDK can ask for neither a tier nor a cache of an hour.
      case "converse" ->
          row.fields().containsKey("asks") ? List.of() : List.of("bedrockProxyChatModel");
      default -> List.of();
    };
  }

  @Override
  public ChatOptions options(ChatModel model, String name) {
    ChatOptions options = model.getDefaultOptions().copy();
    new BeanWrapperImpl(options).setPropertyValue("model", name);
    return options;
  }

  @Override
  public ChatModel openAiModel(String url, ObservationRegistry registry) {
    return OpenAiChatModel.builder()
        .openAiApi(OpenAiApi.builder().baseUrl(url).apiKey(Application.KEY).build())
        .defaultOptions(OpenAiChatOptions.builder().model("gpt-5").build())
        .observationRegistry(registry)
        .build();
  }
}
