package dev.spanmint.internal.wire;

import static dev.spanmint.usage.Unpriced.INCONSISTENT_USAGE;
import static dev.spanmint.usage.Unpriced.MISSING_RATE;
import static dev.spanmint.usage.Unpriced.OTHER_CHARGE;
import static dev.spanmint.usage.Usage.Count.CACHE_READ;
import static dev.spanmint.usage.Usage.Count.CACHE_WRITE;
import static dev.spanmint.usage.Usage.Count.CACHE_WRITE_1H;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.content.Json;
import dev.spanmint.content.Part;
import dev.spanmint.usage.Usage;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class BedrockReplyTest {
  private static final Usage PLAIN = Usage.of(100, 20);
  private static final Usage WRITTEN = Usage.of(150, 20).with(CACHE_WRITE, 50);
  private static final String COUNTS = usage("'totalTokens':120");

  private static final List<Map.Entry<String, Usage>> SUMMARIES =
      List.of(
          entry(COUNTS, PLAIN),
          entry(
              usage("'cacheReadInputTokens':900,'cacheWriteInputTokens':50,'totalTokens':1070"),
              Usage.of(1050, 20).with(CACHE_READ, 900).with(CACHE_WRITE, 50)),
          entry(
              usage("'cacheReadInputTokens':900,'totalTokens':120"),
              Usage.of(1000, 20).with(CACHE_READ, 900)),
          entry(
              usage("'cacheWriteInputTokens':50,'totalTokens':120"),
              WRITTEN.unpriced(INCONSISTENT_USAGE)),
          entry(usage("'totalTokens':500"), PLAIN.unpriced(INCONSISTENT_USAGE)),
          entry(
              usage("'cacheReadInputTokens':'many'"),
              Usage.of(-1, 20).unpriced(INCONSISTENT_USAGE)),
          entry(
              written("{'ttl':'1h','inputTokens':30},{'ttl':'5m','inputTokens':20}"),
              WRITTEN.with(CACHE_WRITE_1H, 30)),
          entry(written("{'ttl':'5m','inputTokens':20}"), WRITTEN.unpriced(INCONSISTENT_USAGE)),
          entry(written("{'ttl':'24h','inputTokens':50}"), WRITTEN.unpriced(MISSING_RATE)),
          entry("'usage':{'inputTokens':0,'outputTokens':0,'totalTokens':0}", Usage.UNKNOWN),
          entry("'usage':{'inputTokens':1e30,'outputTokens':2.5}", Usage.UNKNOWN),
          entry(served("flex", "standard"), PLAIN.withServiceTier("flex")),
          entry(served("default", "optimized"), PLAIN.withServiceTier("optimized")),
          entry(served("priority", "optimized"), PLAIN.withServiceTier("priority+optimized")),
          entry(guarded("'wordPolicyUnits':1,'topicPolicyUnits':0"), PLAIN),
          entry(guarded("'contentPolicyUnits':1"), PLAIN.unpriced(OTHER_CHARGE)),
          entry(COUNTS + ",'trace':{'guardrail':{}}", PLAIN.unpriced(OTHER_CHARGE)));

  @TestFactory
  Stream<DynamicTest> aWholeReplyAndAStreamGiveTheSameUsage() {
    return DynamicTest.stream(
        SUMMARIES.stream(),
        Map.Entry::getKey,
        each -> {
          assertThat(whole(each.getKey()).usage()).isEqualTo(each.getValue());
          assertThat(streamed("{'metadata':{" + each.getKey() + "}}").usage())
              .isEqualTo(each.getValue());
        });
  }

  @Test
  void outputWithAFeeOfItsOwnIsUnpriced() {
    String web = "{'location':{'web':{'url':'u'}}}";
    String tool = "{'toolUse':{'name':'nova_grounding','type':'server_tool_use'}}";
    String metadata = "{'metadata':{" + COUNTS + "}}";

    assertThat(
            List.of(
                saying(tool),
                saying("{'citationsContent':{'citations':[" + web + "]}}"),
                saying("{'image':{'format':'png'}}"),
                whole(COUNTS + ",'stopReason':'guardrail_intervened'"),
                streamed(start(0, tool), metadata),
                streamed(delta(0, "{'citation':" + web + "}"), metadata)))
        .extracting(Reply::usage)
        .containsOnly(PLAIN.unpriced(OTHER_CHARGE));
    assertThat(saying("{'toolUse':{'name':'mine'}}").usage()).isEqualTo(PLAIN);
  }

  @Test
  void aRouterNamesTheModelThatAnswered() {
    assertThat(whole("'trace':{'promptRouter':{'invokedModelId':'m'}}").model).isEqualTo("m");
  }

  @Test
  void blocksBecomePartsWithoutTheirBytesOrSignatures() {
    Reply reply =
        saying(
            """
            {'reasoningContent':{'reasoningText':{'text':'Hm','signature':'s'}}},
            {'citationsContent':{'content':[{'text':'A'},{'text':'B'}]}},
            {'cachePoint':{'type':'default'}},
            {'guardContent':{'text':{'text':'G'}}},
            {'document':{'format':'pdf','source':{'bytes':'AAAAAA=='}}},
            {'video':{'format':'mov','source':{'s3Location':{'uri':'s3://b/k'}}}},
            {'novel':{'secret':'s'}}""");

    assertThat(reply.output.whole().get(0).parts())
        .containsExactly(
            Part.reasoning("Hm"),
            Part.text("AB"),
            Part.text("G"),
            Part.media("document", "application/pdf", 4),
            Part.uri("video", "video/quicktime", "s3://b/k"),
            Part.other("aws.bedrock.novel", null));
  }

  @Test
  void aStreamIsPutTogether() {
    Reply reply =
        streamed(
            delta(0, "{'reasoningContent':{'text':'Hm'}}"),
            delta(0, "{'reasoningContent':{'signature':'s'}}"),
            delta(1, "{'text':'Hel'}"),
            delta(1, "{'text':'lo'}"),
            start(2, "{'toolUse':{'toolUseId':'t','name':'f'}}"),
            delta(2, "{'toolUse':{'input':'[1,'}}"),
            delta(2, "{'toolUse':{'input':'2]'}}"),
            start(3, "{'toolResult':{'toolUseId':'u','type':'nova_grounding_result'}}"),
            delta(3, "{'toolResult':[{'text':'Found'}]}"),
            start(4, "{'image':{'format':'png'}}"),
            delta(4, "{'image':{'source':{'bytes':'AAAA'}}}"),
            delta(4, "{'image':{'source':{'bytes':'AA=='}}}"),
            "{'messageStop':{'stopReason':'tool_use'}}");

    assertThat(reply.finishReasons()).containsExactly("tool_use");
    assertThat(reply.output.streamed(reply::finishReason).get(0).parts())
        .containsExactly(
            Part.reasoning("Hm"),
            Part.text("Hello"),
            Part.toolCall("t", "f", new Json("[1,2]")),
            Part.serverToolResult("u", "nova_grounding", "Found"),
            Part.media("image", "image/png", 4));
  }

  @Test
  void anExceptionInAStreamIsItsError() {
    Reply reply = streamed(delta(0, "{'text':'H'}"), "{'throttlingException':{'message':'m'}}");

    assertThat(reply.errorType).isEqualTo("throttlingException");
    assertThat(reply.isComplete()).isFalse();
    assertThat(reply.usage()).isEqualTo(Usage.UNKNOWN);
  }

  private static String usage(String rest) {
    return "'usage':{'inputTokens':100,'outputTokens':20," + rest + "}";
  }

  private static String written(String details) {
    return usage("'cacheWriteInputTokens':50,'cacheDetails':[" + details + "]");
  }

  private static String served(String tier, String latency) {
    return "%s,'serviceTier':{'type':'%s'},'performanceConfig':{'latency':'%s'}"
        .formatted(COUNTS, tier, latency);
  }

  private static String guarded(String units) {
    return "%s,'trace':{'guardrail':{'outputAssessments':{'g':[{'invocationMetrics':{'usage':{%s}}}]}}}"
        .formatted(COUNTS, units);
  }

  private static String start(int index, String start) {
    return "{'contentBlockStart':{'contentBlockIndex':%d,'start':%s}}".formatted(index, start);
  }

  private static String delta(int index, String delta) {
    return "{'contentBlockDelta':{'contentBlockIndex':%d,'delta':%s}}".formatted(index, delta);
  }

  private static Reply saying(String blocks) {
    return whole(COUNTS + ",'output':{'message':{'content':[" + blocks + "]}}");
  }

  private static Reply whole(String members) {
    Reply reply = streamed();
    reply.whole(parse("{" + members + "}"));
    return reply;
  }

  private static Reply streamed(String... events) {
    Reply reply = new BedrockConverse().reply(new Output(true, 1000, text -> {}));
    Stream.of(events).map(BedrockReplyTest::parse).forEach(reply::event);
    return reply;
  }

  private static Tree parse(String script) {
    return Trees.parse(script.replace('\'', '"').getBytes(UTF_8));
  }
}
