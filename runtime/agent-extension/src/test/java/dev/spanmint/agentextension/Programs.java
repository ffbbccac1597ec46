package dev.spanmint.agentextension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.openai.client.OpenAIClient;
import com.openai.client.okhttp.OpenAIOkHttpClient;
import com.openai.errors.RateLimitException;
import com.openai.models.chat.completions.ChatCompletionCreateParams;
import com.openai.models.embeddings.EmbeddingCreateParams;
import dev.spanmint.ModelPrice;
import dev.spanmint.Spanmint;
import dev.spanmint.openai.OpenAiTracing;
import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.api.common.AttributeKey;
import java.lang.ref.Reference;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeClient;

/** The applications that run under the agent. Each is given the address of a scripted server. */
final class Programs {
  private Programs() {}

  static final class Alone {
    public static void main(String[] args) {
      assertThat(Alone.class.getResource("/dev/spanmint/Spanmint.class")).isNull();
      OpenAIClient client = connect(args[0]);
      for (int i = 0; i < 4; i++) {
        client.chat().completions().create(chat().build());
      }
      stream(client, chat());
      stream(client, chat().serviceTier(ChatCompletionCreateParams.ServiceTier.PRIORITY));
      client.embeddings().create(EmbeddingCreateParams.builder().model("mine").input("Hi").build());
      client.close();
    }
  }

  static final class InAgent {
    public static void main(String[] args) {
      Spanmint spanmint =
          Spanmint.builder(GlobalOpenTelemetry.get())
              .provider("127.0.0.1", "acme")
              .price("acme", "gpt-5", ModelPrice.perMillionTokens(10, 25))
              .build();
      OpenAIClient bare = connect(args[0]);
      Runnable call = () -> bare.chat().completions().create(chat().build());
      spanmint
          .agent("helper")
          .conversation("c-1")
          .user("u-7")
          .inherit(AttributeKey.longKey("acme.tenant_id"), 42L)
          .run(
              agent -> {
                assertThatThrownBy(call::run).isInstanceOf(RateLimitException.class);
                call.run();
                bare.async().chat().completions().create(chat().build()).join();
                stream(bare, chat());
                OpenAiTracing.wrap(spanmint, bare).chat().completions().create(chat().build());
                spanmint.chat("acme", "gpt-5").run(ours -> call.run());
                assertThat(agent.spend().costUsd()).isEqualTo(0.625);
              });
      try {
        call.run();
      } finally {
        Reference.reachabilityFence(spanmint);
        bare.close();
      }
    }
  }

  static final class WithIds {
    public static void main(String[] args) throws Exception {
      Spanmint spanmint = Spanmint.builder(GlobalOpenTelemetry.get()).propagateIds(true).build();
      OpenAIClient bare = connect(args[0]);
      HttpRequest toOwnService = HttpRequest.newBuilder(URI.create(args[0] + "/own")).build();
      spanmint
          .agent("helper")
          .user("u-7")
          .run(
              agent -> {
                for (OpenAIClient client :
                    new OpenAIClient[] {bare, OpenAiTracing.wrap(spanmint, bare)}) {
                  client.chat().completions().create(chat().build());
                  client.async().chat().completions().create(chat().build()).join();
                  stream(client, chat());
                }
                HttpClient.newHttpClient()
                    .send(toOwnService, HttpResponse.BodyHandlers.discarding());
              });
      bare.close();
    }
  }

  static final class Bedrock {
    private static final String MODEL = "us.anthropic.claude-sonnet-4-5-20250929-v1:0";

    public static void main(String[] args) {
      // Every setting is stated that the SDK would otherwise look for on this machine's network.
      try (BedrockRuntimeClient client =
          BedrockRuntimeClient.builder()
              .endpointOverride(URI.create(args[0]))
              .region(Region.US_EAST_1)
              .defaultsMode(DefaultsMode.LEGACY)
              .credentialsProvider(
                  StaticCredentialsProvider.create(
                      AwsBasicCredentials.create("fake-id", "fake-key")))
              .overrideConfiguration(
                  settings -> settings.defaultProfileFile(ProfileFile.aggregator().build()))
              .build()) {
        Spanmint.create(GlobalOpenTelemetry.get())
            .agent("helper")
            .run(
                agent -> {
                  client.converse(request -> request.modelId(MODEL));
                  client.converse(request -> request.modelId(MODEL));
                  client.invokeModel(
                      request -> request.modelId(MODEL).body(SdkBytes.fromUtf8String("{}")));
                });
      }
    }
  }

  private static OpenAIClient connect(String url) {
    return OpenAIOkHttpClient.builder().baseUrl(url).apiKey("fake").maxRetries(0).build();
  }

  private static ChatCompletionCreateParams.Builder chat() {
    return ChatCompletionCreateParams.builder().model("gpt-5").addUserMessage("Hi");
  }

  private static void stream(OpenAIClient client, ChatCompletionCreateParams.Builder request) {
    try (var chunks = client.chat().completions().createStreaming(request.build())) {
      assertThat(chunks.stream().toList()).hasSize(2);
    }
  }
}
