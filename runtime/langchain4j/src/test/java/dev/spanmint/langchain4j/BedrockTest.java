package dev.spanmint.langchain4j;

import static dev.spanmint.fixtures.Telemetry.attributes;
import static dev.spanmint.fixtures.Telemetry.cost;
import static dev.spanmint.fixtures.Telemetry.tokens;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.langchain4j.exception.RateLimitException;
import dev.langchain4j.model.bedrock.BedrockChatModel;
import dev.langchain4j.model.bedrock.BedrockChatRequestParameters;
import dev.langchain4j.model.bedrock.BedrockGuardrailConfiguration;
import dev.spanmint.Spanmint;
import dev.spanmint.SpanmintBuilder;
import dev.spanmint.fixtures.FakeProvider;
import dev.spanmint.fixtures.Telemetry;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.client.config.ClientOverrideConfiguration;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeClient;

/** The real model on the real AWS SDK. Its streams are in verification/replies. */
class BedrockTest {
  private static final String MODEL = "us.anthropic.claude-sonnet-4-5-20250929-v1:0";
  private static final String REASON = "spanmint.unpriced_reason";

  private final FakeProvider server = new FakeProvider();
  private final Telemetry telemetry = new Telemetry();
  private final SpanmintBuilder spanmint = telemetry.builder();
  private BedrockRuntimeClient client = client(Region.US_EAST_1);

  @AfterEach
  void close() {
    client.close();
    server.close();
  }

  @Test
  void cachesLifetimeComesFromTheReply() {
    reply(",'cacheWriteInputTokens':2000,'cacheDetails':[{'ttl':'1h','inputTokens':2000}]}");

    assertThat(model().build().chat("Hello")).isEqualTo("secret");

    assertThat(cost(telemetry.onlySpan())).isCloseTo(0.02475, within(1e-9));
    assertThat(telemetry.everything()).doesNotContain("secret");
  }

  @Test
  void tierComesFromTheReply() {
    reply("},'serviceTier':{'type':'reserved'}");

    model().build().chat("Hello");

    assertThat(attributes(telemetry.onlySpan())).containsEntry(REASON, "missing_rate");
  }

  @Test
  void regionWithRatesOfItsOwnIsUnpriced() {
    client.close();
    client = client(Region.US_GOV_WEST_1);
    reply("}");

    model().build().chat("Hello");

    assertThat(attributes(telemetry.onlySpan())).containsEntry(REASON, "missing_rate");
  }

  @Test
  void guardrailsFeeIsUnpriced() {
    reply(
        "},'trace':{'guardrail':{'inputAssessment':{'g':"
            + "{'invocationMetrics':{'usage':{'topicPolicyUnits':1}}}}}}");
    var guardrail =
        BedrockGuardrailConfiguration.builder().guardrailIdentifier("g").guardrailVersion("1");

    model()
        .defaultRequestParameters(
            BedrockChatRequestParameters.builder()
                .guardrailConfiguration(guardrail.build())
                .build())
        .build()
        .chat("Hello");

    assertThat(attributes(telemetry.onlySpan())).containsEntry(REASON, "other_charge");
  }

  @Test
  void hostNamesTheProvider() {
    spanmint.provider("127.0.0.1", "gateway");
    reply("}");

    model().build().chat("Hello");

    assertThat(attributes(telemetry.onlySpan()))
        .containsEntry("gen_ai.provider.name", "gateway")
        .containsEntry("server.port", (long) server.port());
  }

  @Test
  void langChain4jsOwnRetryIsRead() {
    server.reply(429, "{}");
    reply("}");

    model().maxRetries(1).build().chat("Hello");

    assertThat(cost(telemetry.onlySpan())).isCloseTo(0.01155, within(1e-9));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void attemptThatTimedOutLeavesTheTotalsPartial(boolean retriedBySdk) {
    client.close();
    client =
        client(
            Region.US_EAST_1,
            settings ->
                settings
                    .apiCallAttemptTimeout(Duration.ofSeconds(1))
                    .retryStrategy(
                        retriedBySdk
                            ? AwsRetryStrategy.standardRetryStrategy()
                            : AwsRetryStrategy.doNotRetry()));
    server.stall();
    reply("}");
    Spanmint tracer = spanmint.build();
    var model = model().maxRetries(1).listeners(List.of(LangChain4jTracing.listener(tracer)));

    tracer.agent("a").run(agent -> model.build().chat("Hello"));

    assertThat(telemetry.attributes("invoke_agent a"))
        .containsKey("spanmint.total.cost_usd")
        .containsEntry("spanmint.total.unpriced_calls", 1L);
  }

  @Test
  void programsOwnCallOfTheClientIsLeftAlone() {
    server.reply(429, "{}");
    reply("}");

    assertThatThrownBy(() -> model().build().chat("Hello")).isInstanceOf(RateLimitException.class);
    var response = client.converse(request -> request.modelId(MODEL));

    assertThat(response.usage().inputTokens()).isEqualTo(1000);
    assertThat(tokens(telemetry.onlySpan())).doesNotContain("1000");
  }

  /** Takes the rest of the reply, from within its usage. */
  private void reply(String rest) {
    server.reply(
        "{'output':{'message':{'role':'assistant','content':[{'text':'secret'}]}},"
            + "'stopReason':'end_turn','usage':{'inputTokens':1000,'outputTokens':500"
            + rest
            + "}");
  }

  private BedrockChatModel.Builder model() {
    return BedrockChatModel.builder()
        .client(client)
        .region(Region.US_EAST_1)
        .modelId(MODEL)
        .maxRetries(0)
        .listeners(List.of(LangChain4jTracing.listener(spanmint.build())));
  }

  private BedrockRuntimeClient client(Region region) {
    return client(region, settings -> settings.retryStrategy(AwsRetryStrategy.doNotRetry()));
  }

  private BedrockRuntimeClient client(
      Region region, Consumer<ClientOverrideConfiguration.Builder> retries) {
    return BedrockRuntimeClient.builder()
        .endpointOverride(URI.create(server.url()))
        .region(region)
        .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create("k", "k")))
        .overrideConfiguration(
            settings ->
                retries.accept(settings.defaultProfileFile(ProfileFile.aggregator().build())))
        .build();
  }
}
