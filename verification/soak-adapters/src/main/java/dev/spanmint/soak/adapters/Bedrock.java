package dev.spanmint.soak.adapters;

import dev.spanmint.bedrock.BedrockTracing;
import dev.spanmint.soak.Fate;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.http.Protocol;
import software.amazon.awssdk.http.nio.netty.NettyNioAsyncHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeAsyncClient;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeBaseClientBuilder;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeClient;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlock;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseRequest;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseStreamResponseHandler;
import software.amazon.awssdk.services.bedrockruntime.model.Message;

/** Its streams are pushed, so there is none to drop. */
final class Bedrock extends ClientScenario {
  private final BedrockRuntimeClient client =
      BedrockTracing.wrap(spanmint, local(BedrockRuntimeClient.builder()).build());
  private final BedrockRuntimeAsyncClient asyncClient =
      BedrockTracing.wrap(
          spanmint,
          local(BedrockRuntimeAsyncClient.builder())
              .httpClientBuilder(NettyNioAsyncHttpClient.builder().protocol(Protocol.HTTP1_1))
              .build());

  Bedrock() {
    super(Format.CONVERSE, "chat m", /* canBeAbandoned= */ false);
  }

  private <B extends BedrockRuntimeBaseClientBuilder<B, ?>> B local(B builder) {
    var keys = AwsBasicCredentials.create(StandIn.KEY, StandIn.KEY);
    return builder
        .endpointOverride(URI.create(standIn.url()))
        .region(Region.US_EAST_1)
        .credentialsProvider(StaticCredentialsProvider.create(keys))
        .overrideConfiguration(none -> none.defaultProfileFile(ProfileFile.aggregator().build()));
  }

  @Override
  void call(String prompt, boolean async) {
    Consumer<ConverseRequest.Builder> request = r -> r.modelId("m").messages(message(prompt));
    if (async) {
      asyncClient.converse(request).join();
    } else {
      client.converse(request);
    }
  }

  @Override
  void stream(String prompt, Fate fate) {
    CompletableFuture<Void> first = new CompletableFuture<>();
    CompletableFuture<Void> done =
        asyncClient.converseStream(
            request -> request.modelId("m").messages(message(prompt)),
            ConverseStreamResponseHandler.builder()
                .subscriber(event -> first.complete(null))
                .build());
    if (fate == Fate.IS_CANCELLED) {
      CompletableFuture.anyOf(first, done).join();
      done.cancel(true);
    } else {
      done.join();
    }
  }

  private static Message message(String prompt) {
    return Message.builder().role("user").content(ContentBlock.fromText(prompt)).build();
  }

  @Override
  public void close() {
    client.close();
    asyncClient.close();
    standIn.close();
  }
}
