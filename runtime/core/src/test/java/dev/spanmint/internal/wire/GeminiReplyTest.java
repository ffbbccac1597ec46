package dev.spanmint.internal.wire;

import static dev.spanmint.usage.Unpriced.INCONSISTENT_USAGE;
import static dev.spanmint.usage.Unpriced.OTHER_CHARGE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.content.Json;
import dev.spanmint.content.Part;
import dev.spanmint.usage.Usage;
import dev.spanmint.usage.Usage.Count;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class GeminiReplyTest {
  private static final String COUNTS = "'promptTokenCount':1000,'candidatesTokenCount':500";
  private static final Usage PLAIN = Usage.of(1000, 500);
  private static final String QUERIES = "'webSearchQueries':['a','','b','a']";

  private record Case(String name, String reply, Usage usage) {}

  private static Case counted(String name, String counts, Usage usage) {
    return new Case(name, reply("gemini-2.5-flash", "", counts), usage);
  }

  private static Case grounded(String name, String model, String grounding, Usage usage) {
    return new Case(name, reply(model, grounding, COUNTS), usage);
  }

  private static String reply(String model, String grounding, String counts) {
    return "{'modelVersion':'%s','candidates':[{'content':{'parts':[{'text':'Hi'}]},'finishReason':'STOP','groundingMetadata':{%s}}],'usageMetadata':{%s}}"
        .formatted(model, grounding, counts);
  }

  @TestFactory
  Stream<DynamicTest> aReplyGivesOneUsageWholeOrStreamed() {
    return DynamicTest.stream(
        Stream.of(
            counted(
                "thoughts are output, and what tools read is input",
                "'promptTokenCount':200,'toolUsePromptTokenCount':20000,'candidatesTokenCount':300,'thoughtsTokenCount':200,'totalTokenCount':20700",
                Usage.of(20_200, 500).with(Count.REASONING, 200)),
            counted(
                "thoughts that the total shows to be among the candidates",
                COUNTS + ",'thoughtsTokenCount':200,'totalTokenCount':1500",
                PLAIN.with(Count.REASONING, 200)),
            counted(
                "a larger total",
                COUNTS + ",'totalTokenCount':9000",
                PLAIN.unpriced(INCONSISTENT_USAGE)),
            counted(
                "a smaller total",
                COUNTS + ",'totalTokenCount':900",
                PLAIN.unpriced(INCONSISTENT_USAGE)),
            counted(
                "cache",
                COUNTS + ",'cachedContentTokenCount':900",
                PLAIN.with(Count.CACHE_READ, 900)),
            counted(
                "audio",
                COUNTS
                    + ",'promptTokensDetails':[{'modality':'TEXT','tokenCount':300},{'modality':'AUDIO','tokenCount':700}],'candidatesTokensDetails':[{'modality':'AUDIO','tokenCount':500}]",
                PLAIN.with(Count.AUDIO_INPUT, 700).with(Count.AUDIO_OUTPUT, 500)),
            counted(
                "an image",
                COUNTS + ",'candidatesTokensDetails':[{'modality':'IMAGE','tokenCount':490}]",
                PLAIN.unpriced(OTHER_CHARGE)),
            new Case(
                "an image with no details",
                reply("m", "", COUNTS)
                    .replace("'text':'Hi'", "'inlineData':{'mimeType':'image/png'}"),
                PLAIN.unpriced(OTHER_CHARGE)),
            counted("a tier", COUNTS + ",'serviceTier':'flex'", PLAIN.withServiceTier("flex")),
            counted(
                "traffic",
                COUNTS + ",'trafficType':'ON_DEMAND_PRIORITY'",
                PLAIN.withServiceTier("ON_DEMAND_PRIORITY")),
            counted("no tier", COUNTS + ",'trafficType':'TRAFFIC_TYPE_UNSPECIFIED'", PLAIN),
            counted(
                "an answer of no tokens",
                "'promptTokenCount':9,'totalTokenCount':9",
                Usage.of(9, -1)),
            counted("zeros", "'promptTokenCount':0,'candidatesTokenCount':0", Usage.UNKNOWN),
            new Case(
                "all of the output went on thoughts",
                "{'candidates':[{'finishReason':'MAX_TOKENS'}],'usageMetadata':{'promptTokenCount':9,'thoughtsTokenCount':50,'totalTokenCount':59}}",
                Usage.of(9, 50).with(Count.REASONING, 50)),
            new Case(
                "a blocked prompt",
                "{'promptFeedback':{'blockReason':'OTHER'},'usageMetadata':{'promptTokenCount':9,'totalTokenCount':9}}",
                Usage.of(9, 0)),
            grounded(
                "search by prompt", "gemini-2.5-pro", QUERIES, PLAIN.with(Count.WEB_SEARCHES, 1)),
            grounded(
                "search by query",
                "gemini-3-pro-preview",
                QUERIES,
                PLAIN.with(Count.WEB_SEARCHES, 2)),
            grounded("search by a model of no generation", "tuned", QUERIES, PLAIN.unpriced()),
            grounded(
                "sources but no queries",
                "gemini-3.5-flash",
                "'groundingChunks':[{'web':{}}]",
                PLAIN.unpriced()),
            grounded(
                "Maps",
                "gemini-2.5-pro",
                "'groundingChunks':[{'maps':{}}]",
                PLAIN.unpriced(OTHER_CHARGE)),
            grounded(
                "a data store",
                "gemini-2.5-pro",
                "'retrievalQueries':['a']",
                PLAIN.unpriced(OTHER_CHARGE)),
            grounded(
                "File Search",
                "gemini-2.5-pro",
                "'groundingChunks':[{'retrievedContext':{'fileSearchStore':'s'}}]",
                PLAIN)),
        Case::name,
        each -> {
          assertThat(whole(new GeminiGenerate(), each.reply).usage()).isEqualTo(each.usage);
          assertThat(whole(new GeminiGenerate(), "[" + each.reply + "]").usage())
              .isEqualTo(each.usage);
          assertThat(streamed(each.reply, each.reply).usage()).isEqualTo(each.usage);
        });
  }

  @Test
  void junkInPlaceOfAnyCountGivesNoFigure() {
    String counts =
        "'promptTokenCount':100,'toolUsePromptTokenCount':10,'cachedContentTokenCount':5,'thoughtsTokenCount':2,'candidatesTokenCount':8,'totalTokenCount':120,'promptTokensDetails':[{'modality':'AUDIO','tokenCount':50}],'candidatesTokensDetails':[{'modality':'AUDIO','tokenCount':4}]";
    assertThat(streamed(reply("m", "", counts)).usage().output()).isEqualTo(10);

    for (MatchResult count : Pattern.compile("\\d+").matcher(counts).results().toList()) {
      for (String junk : List.of("'many'", "-5", "1.5", "1e30", "4294967297", "true", "[]", "{}")) {
        String spoilt = counts.substring(0, count.start()) + junk + counts.substring(count.end());

        assertThat(streamed(reply("m", "", spoilt)).usage()).as(spoilt).isEqualTo(Usage.UNKNOWN);
      }
    }
  }

  @Test
  void runningCountsAreNotTakenForFinalOnes() {
    String early =
        "{'candidates':[{'content':{'parts':[{'text':'a'}]}}],'usageMetadata':{" + COUNTS + "}}";
    String last = "{'candidates':[{'content':{'parts':[{'text':'b'}]},'finishReason':'STOP'}]}";

    assertThat(streamed(early).usage()).isEqualTo(Usage.of(1000, -1));
    assertThat(streamed(early, last).usage()).isEqualTo(Usage.of(1000, -1));
    assertThat(streamed(early, last, "{'usageMetadata':{" + COUNTS + "}}").usage())
        .isEqualTo(PLAIN);
  }

  @Test
  void anErrorInAStreamIsNamedByItsCode() {
    assertThat(streamed("{'error':{'code':503,'message':'busy'}}").errorType).isEqualTo("503");
  }

  @Test
  void eachCandidateHasItsReason() {
    Reply reply =
        streamed(
            "{'candidates':[{'index':1,'finishReason':'RECITATION'},{'content':{'parts':[{'functionCall':{'name':'f'}}]}}]}",
            "{'candidates':[{'finishReason':'STOP'},{'index':2}]}");

    assertThat(reply.finishReasons()).containsExactly("tool_call", "content_filter", "error");
    assertThat(reply.isComplete()).isFalse();
    assertThat(streamed("{'promptFeedback':{'blockReason':'OTHER'}}").finishReasons())
        .containsExactly("content_filter");
  }

  @Test
  void streamedPartsAreJoinedInOrder() {
    Reply reply =
        streamed(
            Stream.of(
                    "{'text':'Hm','thought':true}",
                    "{'text':'Le'}",
                    "{'text':'t me.','thoughtSignature':'c2ln'}",
                    "{'inlineData':{'mimeType':'image/png','data':'AAAA'}}",
                    "{'functionCall':{'name':'f','args':{'n':1}}}",
                    "{'functionCall':{'name':'g','willContinue':true}}",
                    "{'functionCall':{'partialArgs':[{'jsonPath':'$.city','stringValue':'Cai'}]}}",
                    "{'functionCall':{'partialArgs':[{'jsonPath':'$.city','stringValue':'ro'}]}}",
                    "{'text':'Done'}")
                .map(part -> "{'candidates':[{'content':{'parts':[" + part + "]}}]}")
                .toArray(String[]::new));

    assertThat(reply.output.streamed(reply::finishReason).get(0).parts())
        .containsExactly(
            Part.reasoning("Hm"),
            Part.text("Let me."),
            Part.media("image", "image/png", 3),
            Part.toolCall(null, "f", new Json("{\"n\":1}")),
            Part.toolCall(null, "g", Map.of("city", "Cairo")),
            Part.text("Done"));
  }

  @Test
  void embeddingsAreCountedWhereTheReplyCountsThem() {
    String text = "{'embeddings':{'statistics':{'token_count':4.0}}}";
    Map.of(
            "{'predictions':[" + text + "," + text + "]}",
            Usage.of(8, -1),
            "{'predictions':[" + text + ",{}]}",
            Usage.UNKNOWN,
            "{'embeddings':[{'values':[1]}]}",
            Usage.UNKNOWN,
            "{'usageMetadata':{'promptTokenCount':7}}",
            Usage.of(7, -1),
            "{'usageMetadata':{'promptTokenCount':7,'promptTokensDetails':[{'modality':'IMAGE'}]}}",
            Usage.of(7, -1).unpriced(OTHER_CHARGE))
        .forEach(
            (json, usage) ->
                assertThat(whole(new GeminiEmbeddings(), json).usage()).as(json).isEqualTo(usage));
  }

  private static Reply whole(Format format, String json) {
    Reply reply = format.reply(new Output(true, 1_000, text -> {}));
    reply.whole(parse(json));
    return reply;
  }

  private static Reply streamed(String... chunks) {
    Reply reply = new GeminiGenerate().reply(new Output(true, 1_000, text -> {}));
    Stream.of(chunks).map(GeminiReplyTest::parse).forEach(reply::event);
    return reply;
  }

  private static Tree parse(String json) {
    return Trees.parse(json.replace('\'', '"').getBytes(UTF_8));
  }
}
