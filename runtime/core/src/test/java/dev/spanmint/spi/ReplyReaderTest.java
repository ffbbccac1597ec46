package dev.spanmint.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.internal.wire.Trees;
import dev.spanmint.usage.Unpriced;
import dev.spanmint.usage.Usage;
import dev.spanmint.usage.Usage.Count;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** A reader needs no span, and gives one figure however a reply reaches it. */
class ReplyReaderTest {
  private static final Usage USAGE = Usage.of(100, 20).with(Count.CACHE_READ, 90);
  private static final String CHAT =
      "{'id':'r','model':'m','choices':[{'finish_reason':'stop'}],'usage':{'prompt_tokens':100,'completion_tokens':5,'total_tokens':120,'reasoning_tokens':15,'prompt_tokens_details':{'cached_tokens':90}}}";
  private static final String RESPONSE =
      "{'id':'r','model':'m','status':'completed','usage':{'input_tokens':100,'output_tokens':20,'input_tokens_details':{'cached_tokens':90}}}";
  private static final String MESSAGE =
      "{'id':'r','model':'m','stop_reason':'end_turn','usage':{'input_tokens':10,'output_tokens':20,'cache_read_input_tokens':90}}";

  private record Case(WireFormat format, Usage usage, String whole, List<String> events) {}

  private static final List<Case> CASES =
      List.of(
          new Case(
              WireFormat.OPENAI_CHAT,
              USAGE.with(Count.REASONING, 15),
              CHAT,
              List.of(CHAT, "[DONE]")),
          new Case(
              WireFormat.OPENAI_RESPONSES,
              USAGE,
              RESPONSE,
              List.of("{'response':" + RESPONSE + "}")),
          new Case(
              WireFormat.OPENAI_EMBEDDINGS,
              Usage.of(8, -1),
              "{'model':'m','data':[[1]],'usage':{'prompt_tokens':8}}",
              List.of()),
          new Case(
              WireFormat.ANTHROPIC_MESSAGES,
              USAGE,
              MESSAGE,
              List.of(
                  "{'type':'message_start','message':" + MESSAGE + "}",
                  "{'type':'message_delta','delta':{'stop_reason':'end_turn'}}")));

  @TestFactory
  Stream<DynamicTest> bytesAndParsedJsonGiveTheSameFigures() {
    return DynamicTest.stream(
        CASES.stream(),
        each -> each.format.name(),
        each -> {
          check(each, fromBytes(each.format, false, each.whole));
          check(each, fromParsed(each.format, false, List.of(each.whole)));
          if (!each.events.isEmpty()) {
            String body =
                each.events.stream()
                    .map(event -> "data: " + event + "\n\n")
                    .collect(Collectors.joining());
            check(each, fromBytes(each.format, true, body));
            check(each, fromParsed(each.format, true, each.events));
          }
        });
  }

  @TestFactory
  Stream<DynamicTest> aReplyThatIsCutAnywhereGivesNoFigure() {
    return DynamicTest.stream(
        CASES.stream(),
        each -> each.format.name(),
        each -> {
          for (int length = 0; length < each.whole.length(); length++) {
            ReplyReader reader = fromBytes(each.format, false, each.whole.substring(0, length));
            assertThat(reader.usage()).isEqualTo(Usage.UNKNOWN);
          }
        });
  }

  @Test
  void cacheWritesAreCheckedAgainstTheirBreakdown() {
    String listed =
        MESSAGE.replace(
            "'usage':{",
            "'usage':{'cache_creation_input_tokens':%d,'cache_creation':{'ephemeral_5m_input_tokens':500},");

    assertThat(fromBytes(WireFormat.ANTHROPIC_MESSAGES, false, listed.formatted(0)).usage())
        .isEqualTo(USAGE.with(Count.INPUT, 600).with(Count.CACHE_WRITE, 500));
    assertThat(
            fromBytes(WireFormat.ANTHROPIC_MESSAGES, false, listed.formatted(7))
                .usage()
                .unpricedReason())
        .isEqualTo(Unpriced.INCONSISTENT_USAGE);
  }

  @Test
  void anOutputOfZeroBesideConversesTextIsUnknown() {
    String reply =
        "{'output':{'message':{'content':[{'text':'Hi'}]}},'stopReason':'end_turn','usage':{'inputTokens':9,'outputTokens':0}}";

    assertThat(fromBytes(WireFormat.BEDROCK_CONVERSE, false, reply).usage())
        .isEqualTo(Usage.of(9, -1));
  }

  @Test
  void aPinnedRegionIsPassedOn() {
    String pinned = MESSAGE.replace("'usage':{", "'usage':{'inference_geo':'us',");

    assertThat(fromBytes(WireFormat.ANTHROPIC_MESSAGES, false, pinned).usage())
        .isEqualTo(USAGE.withRegion("us"));
  }

  @Test
  void aReplyWhoseItemsCannotAllBeHeldIsCountedButNotPriced() {
    String many = RESPONSE.replace("'usage'", "'output':[" + "{},".repeat(100_000) + "{}],'usage'");

    assertThat(fromBytes(WireFormat.OPENAI_RESPONSES, false, many).usage())
        .isEqualTo(USAGE.unpriced());
  }

  private static void check(Case expected, ReplyReader reader) {
    assertThat(reader.usage()).isEqualTo(expected.usage);
    assertThat(reader.responseModel()).isEqualTo("m");
    assertThat(reader.responseId()).isEqualTo(expected.events.isEmpty() ? null : "r");
    assertThat(reader.isComplete()).isTrue();
  }

  private static ReplyReader fromBytes(WireFormat format, boolean streamed, String body) {
    ReplyReader reader = ReplyReader.of(format, streamed);
    byte[] bytes = json(body);
    for (int i = 0; i < bytes.length; i++) {
      reader.read(bytes, i, 1);
    }
    return reader;
  }

  private static ReplyReader fromParsed(WireFormat format, boolean streamed, List<String> values) {
    ReplyReader reader = ReplyReader.of(format, streamed);
    values.forEach(value -> reader.readParsed(Trees.parse(json(value)).value()));
    return reader;
  }

  private static byte[] json(String script) {
    return script.replace('\'', '"').getBytes(UTF_8);
  }
}
