package dev.spanmint.bedrock;

import static dev.spanmint.fixtures.FakeProvider.json;
import static dev.spanmint.fixtures.Telemetry.attributes;
import static dev.spanmint.fixtures.Telemetry.cost;
import static dev.spanmint.fixtures.Telemetry.tokens;
import static dev.spanmint.fixtures.Telemetry.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.spanmint.Spanmint;
import dev.spanmint.fixtures.Telemetry;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.core.document.Document;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeClient;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeServiceClientConfiguration;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlock;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseRequest;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseResponse;
import software.amazon.awssdk.services.bedrockruntime.model.InternalServerException;
import software.amazon.awssdk.services.bedrockruntime.model.SystemContentBlock;
import software.amazon.awssdk.services.bedrockruntime.model.ThrottlingException;
import software.amazon.awssdk.services.bedrockruntime.model.TokenUsage;
import software.amazon.awssdk.services.bedrockruntime.model.Tool;
import software.amazon.awssdk.services.bedrockruntime.model.ToolResultContentBlock;

class ConverseTest extends ClientFixture {
  @Test
  void aCallHasItsParametersUsageAndCostButNoContent() {
    server.reply(REPLY);

    BedrockRuntimeClient client = BedrockTracing.wrap(spanmint, bare);
    client.converse(
        request -> {
          hi(request);
          request
              .inferenceConfig(
                  set -> set.maxTokens(600).temperature(0.7f).topP(0.9f).stopSequences("END"))
              .additionalModelRequestFields(Document.mapBuilder().putNumber("top_k", 5).build());
        });

    assertThat(telemetry.attributes("chat " + MODEL))
        .containsEntry("gen_ai.provider.name", "aws.bedrock")
        .containsEntry("server.address", "127.0.0.1")
        .containsEntry("server.port", (long) server.port())
        .containsEntry("gen_ai.request.max_tokens", 600L)
        .containsEntry("gen_ai.request.temperature", 0.7)
        .containsEntry("gen_ai.request.top_p", 0.9)
        .containsEntry("gen_ai.request.stop_sequences", List.of("END"))
        .containsEntry("gen_ai.response.id", "r-1")
        .containsEntry("gen_ai.response.finish_reasons", List.of("stop"))
        .hasEntrySatisfying(
            "gen_ai.request.top_k", topK -> assertThat(((Number) topK).intValue()).isEqualTo(5));
    assertThat(tokens(telemetry.onlySpan())).isEqualTo("1000/500");
    assertThat(cost(telemetry.onlySpan())).isCloseTo(COST, within(1e-9));
    assertThat(telemetry.everything()).doesNotContain("Hello", "fake-id", "fake-key");
  }

  @Test
  void cachedTokensAreCountedAndPricedByHowLongTheyLast() {
    server.reply(
        reply(
            "",
            """
            'usage':{'inputTokens':100,'outputTokens':200,'totalTokens':10300,\
            'cacheWriteInputTokens':10000,\
            'cacheDetails':[{'ttl':'1h','inputTokens':4000},{'ttl':'5m','inputTokens':6000}]}"""));

    async.converse(r -> r.modelId("global.anthropic.claude-haiku-4-5-20251001-v1:0")).join();

    if (TokenUsage.builder().sdkFields().size() == 3) { // An SDK from before prompt caching.
      assertThat(attributes(telemetry.onlySpan()))
          .containsEntry("spanmint.unpriced_reason", "inconsistent_usage");
      return;
    }
    assertThat(tokens(telemetry.onlySpan())).isEqualTo("10100/200");
    assertThat(cost(telemetry.onlySpan())).isCloseTo(0.0166, within(1e-9));
  }

  @Test
  void theTierAndRouterOfTheReplyAreRead() {
    server.reply(reply("", USAGE + ",'serviceTier':{'type':'default'}"));
    server.reply(reply("", USAGE + ",'performanceConfig':{'latency':'optimized'}"));
    server.reply(reply("", USAGE + ",'trace':{'promptRouter':{'invokedModelId':'chosen'}}"));

    client.converse(ClientFixture::hi);
    client.converse(ClientFixture::hi);
    client.converse(request -> request.modelId("router"));

    assertThat(telemetry.spans())
        .map(values("gen_ai.response.model", "spanmint.unpriced_reason"))
        .containsExactly(
            tuple(null, null), tuple(null, "missing_rate"), tuple("chosen", "unknown_model"));
  }

  @Test
  void aGuardrailLeavesTheCallUnpricedUnlessItsTraceShowsNoFee() {
    String free =
        ",'trace':{'guardrail':{'inputAssessment':{'g':{'invocationMetrics':{'usage':{'wordPolicyUnits':1,'topicPolicyUnits':0}}}}}}";
    server.reply(REPLY).reply(reply("", USAGE + free));

    for (String trace : List.of("disabled", "enabled")) {
      client.converse(
          r -> r.modelId(MODEL).guardrailConfig(g -> g.guardrailIdentifier("g").trace(trace)));
    }

    assertThat(telemetry.spans())
        .map(values("aws.bedrock.guardrail.id", "spanmint.unpriced_reason"))
        .containsExactly(tuple("g", "other_charge"), tuple("g", null));
  }

  @Test
  void contentIsCapturedOnRequestWithMediaAsTypeAndSize() {
    server.reply(reply("{'toolUse':{'toolUseId':'t2','name':'add','input':{'a':1}}}", USAGE));
    Document schema = Document.mapBuilder().putNumber("minItems", 2).build();
    Tool tool = Tool.fromToolSpec(spec -> spec.name("add").inputSchema(s -> s.json(schema)));
    SdkBytes pixels = SdkBytes.fromUtf8String("pixels");
    ContentBlock image = ContentBlock.fromImage(i -> i.format("png").source(s -> s.bytes(pixels)));
    ContentBlock result =
        ContentBlock.fromToolResult(
            r -> r.toolUseId("t1").content(ToolResultContentBlock.fromText("Three")));

    BedrockTracing.wrap(capturing(), bare)
        .converse(
            request ->
                request
                    .modelId(MODEL)
                    .system(SystemContentBlock.fromText("Be brief"))
                    .toolConfig(tools -> tools.tools(tool))
                    .messages(user(ContentBlock.fromText("Hi"), image), user(result)));

    Map<String, Object> span = attributes(telemetry.onlySpan());
    assertThat(span.get("gen_ai.system_instructions")).asString().contains("Be brief");
    assertThat(span.get("gen_ai.tool.definitions")).asString().contains(json("{'minItems':2}"));
    assertThat(span.get("gen_ai.input.messages"))
        .asString()
        .contains("Hi", "image/png", "6", json("'role':'tool'"), "t1", "Three")
        .doesNotContain("pixels", "cGl4ZWxz");
    assertThat(span.get("gen_ai.output.messages")).asString().contains("t2", json("{'a':1}"));
  }

  @Test
  void oneSpanLastsOverTheRetries() {
    server.fail(429, "ThrottlingException").reply(REPLY);

    client.converse(ClientFixture::hi);

    assertThat(server.requests).hasSize(2);
    assertThat(attributes(telemetry.onlySpan())).doesNotContainKey("error.type");
    assertThat(cost(telemetry.onlySpan())).isCloseTo(COST, within(1e-9));
  }

  @Test
  void throttlingLeavesTheTotalsWhole() {
    for (int i = 0; i < 4; i++) {
      server.fail(429, "ThrottlingException");
    }
    server.reply(REPLY);

    spanmint
        .agent("a")
        .run(
            agent -> {
              assertThatThrownBy(() -> client.converse(ClientFixture::hi))
                  .isInstanceOf(ThrottlingException.class);
              assertThatThrownBy(async.converse(ClientFixture::hi)::join)
                  .hasCauseInstanceOf(ThrottlingException.class);
              client.converse(ClientFixture::hi);
            });

    assertThat(telemetry.spans().subList(0, 2))
        .map(values("error.type", "spanmint.unpriced_reason"))
        .containsOnly(tuple(ThrottlingException.class.getName(), null));
    assertThat(telemetry.attributes("invoke_agent a"))
        .containsEntry("spanmint.total.input_tokens", 1000L)
        .doesNotContainKey("spanmint.total.partial");
  }

  @Test
  void aServersFailureMakesTheTotalsPartial() {
    server.fail(500, "InternalServerException").fail(500, "InternalServerException").reply(REPLY);

    spanmint
        .agent("a")
        .run(
            agent -> {
              assertThatThrownBy(() -> client.converse(ClientFixture::hi))
                  .isInstanceOf(InternalServerException.class);
              client.converse(ClientFixture::hi);
            });

    assertThat(telemetry.attributes("invoke_agent a"))
        .containsEntry("spanmint.total.partial", true);
  }

  @Test
  void theRequestAndTheResultAreThoseOfTheBareClient() {
    server.reply(REPLY).reply(REPLY);

    // Plain equality would take in the Date header.
    assertThat(client.converse(ClientFixture::hi))
        .matches(bare.converse(ClientFixture::hi)::equalsBySdkFields);

    assertThat(server.requests.get(0)).isEqualTo(server.requests.get(1));
  }

  @Test
  void otherCallsGetNoSpan() {
    server.reply("{'action':'NONE'}");

    var checked = client.applyGuardrail(r -> r.guardrailIdentifier("g").guardrailVersion("1"));

    assertThat(checked.actionAsString()).isEqualTo("NONE");
    assertThat(client.serviceClientConfiguration().region()).isEqualTo(Region.US_EAST_1);
    assertThat(telemetry.spans()).isEmpty();
    assertThat(BedrockTracing.wrap(Spanmint.noop(), bare)).isSameAs(bare);
  }

  @Test
  void wrappingAgainReplacesTheWrappingAndKeepsTheProvider() {
    server.reply(REPLY);
    Telemetry first = new Telemetry();

    BedrockTracing.wrap(spanmint, BedrockTracing.wrap(first.builder().build(), bare, "acme"))
        .converse(ClientFixture::hi);

    assertThat(attributes(telemetry.onlySpan())).containsEntry("gen_ai.provider.name", "acme");
    assertThat(first.spans()).isEmpty();
  }

  @Test
  void aHostThatWasNamedGivesTheProvider() {
    server.reply(REPLY);

    BedrockTracing.wrap(telemetry.builder().provider("127.0.0.1", "acme").build(), bare)
        .converse(ClientFixture::hi);

    assertThat(attributes(telemetry.onlySpan())).containsEntry("gen_ai.provider.name", "acme");
  }

  @Test
  void govCloudHasNoListPriceEvenBehindAnOverride() {
    server.reply(REPLY);

    try (var gov =
        local(BedrockRuntimeClient.builder(), server.url()).region(Region.US_GOV_WEST_1).build()) {
      BedrockTracing.wrap(spanmint, gov).converse(ClientFixture::hi);
    }

    assertThat(attributes(telemetry.onlySpan()))
        .containsEntry("spanmint.unpriced_reason", "missing_rate");
  }

  @Test
  void withoutAnOverrideTheServerIsThatOfTheRegion() {
    class InIreland implements BedrockRuntimeClient {
      @Override
      public ConverseResponse converse(ConverseRequest request) {
        return ConverseResponse.builder().build();
      }

      @Override
      public BedrockRuntimeServiceClientConfiguration serviceClientConfiguration() {
        return BedrockRuntimeServiceClientConfiguration.builder().region(Region.EU_WEST_1).build();
      }

      @Override
      public String serviceName() {
        return SERVICE_NAME;
      }

      @Override
      public void close() {}
    }

    BedrockTracing.wrap(spanmint, new InIreland()).converse(ClientFixture::hi);

    assertThat(attributes(telemetry.onlySpan()))
        .containsEntry("server.address", "bedrock-runtime.eu-west-1.amazonaws.com")
        .containsEntry("spanmint.unpriced_reason", "no_usage");
  }
}
