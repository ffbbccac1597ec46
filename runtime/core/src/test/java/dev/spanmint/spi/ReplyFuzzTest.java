package dev.spanmint.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.fuzz.Choices;
import dev.spanmint.internal.wire.JsonBuffer;
import dev.spanmint.internal.wire.Output;
import dev.spanmint.internal.wire.Reply;
import dev.spanmint.internal.wire.ServerSentEvents;
import dev.spanmint.internal.wire.Trees;
import dev.spanmint.usage.Usage;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** A target of .ci/fuzz: no reply makes a reader throw, or give a figure that it does not hold. */
public class ReplyFuzzTest {
  private static final String CONTENT = "a private answer";
  private static final Pattern COUNT = Pattern.compile("(?<=:)(100|10|20|90)(?=[,}])");
  private static final String[] NO_COUNTS = {
    "-7", "7.5", "1e30", "18446744073709551623", "4294967303", "\"7\"", "[7]", "{}", "true"
  };
  private static final String[] PIECES = {
    "{",
    "}",
    "[",
    "]",
    ",",
    ":",
    "\"",
    "\\",
    "\\u",
    "null",
    "\n\n",
    "data:",
    "\"error\":",
    "\"usage\":",
    "\"index\":",
    "\"tool_calls\":[{}],",
    "é",
    "[".repeat(1_100)
  };

  /** A reply of 100 input tokens, of which 90 are cached, and 20 output tokens. */
  private record Sample(String whole, List<String> events) {
    Sample(String whole, String... events) {
      this(whole, List.of(events));
    }

    String body(boolean streamed) {
      String body =
          streamed
              ? events.stream().map(data -> "data: " + data + "\n\n").collect(Collectors.joining())
              : whole;
      return body.replace('\'', '"').replace("CONTENT", CONTENT);
    }
  }

  private static Sample sample(WireFormat format) {
    String chatUsage =
        "'usage':{'prompt_tokens':100,'completion_tokens':20,'prompt_tokens_details':{'cached_tokens':90}}";
    String response =
        "{'id':'r','status':'completed','output':[{'type':'message','content':[{'type':'output_text','text':'CONTENT'}]}],'usage':{'input_tokens':100,'output_tokens':20,'input_tokens_details':{'cached_tokens':90}}}";
    String candidate =
        "{'candidates':[{'content':{'parts':[{'text':'CONTENT'}]},'finishReason':'STOP'}],'usageMetadata':{'promptTokenCount':100,'cachedContentTokenCount':90,'candidatesTokenCount':20}}";
    String converseUsage = "'usage':{'inputTokens':10,'cacheReadInputTokens':90,'outputTokens':20}";
    return switch (format) {
      case OPENAI_CHAT ->
          new Sample(
              "{'choices':[{'message':{'content':'CONTENT'},'finish_reason':'stop'}],"
                  + chatUsage
                  + "}",
              "{'choices':[{'delta':{'content':'CONTENT'}}],'usage':{'completion_tokens':1}}",
              "{'choices':[{'delta':{'tool_calls':[{'id':'t','function':{'name':'f','arguments':'CONTENT'}}]},'finish_reason':'stop'}]}",
              "{'choices':[]," + chatUsage + "}");
      case OPENAI_RESPONSES ->
          new Sample(
              response,
              "{'type':'response.output_text.delta','delta':'CONTENT'}",
              "{'type':'response.completed','response':" + response + "}");
      case OPENAI_EMBEDDINGS -> new Sample("{'data':['CONTENT'],'usage':{'prompt_tokens':100}}");
      case GEMINI ->
          new Sample(
              candidate, "{'candidates':[{'content':{'parts':[{'text':'CONTENT'}]}}]}", candidate);
      case GEMINI_EMBEDDINGS ->
          new Sample("{'embeddings':['CONTENT'],'usageMetadata':{'promptTokenCount':100}}");
      case BEDROCK_CONVERSE ->
          new Sample(
              "{'output':{'message':{'content':[{'text':'CONTENT'}]}},'stopReason':'end_turn',"
                  + converseUsage
                  + "}",
              "{'contentBlockDelta':{'delta':{'text':'CONTENT'}}}",
              "{'messageStop':{'stopReason':'end_turn'}}",
              "{'metadata':{" + converseUsage + "}}");
      case ANTHROPIC_MESSAGES ->
          new Sample(
              "{'content':[{'type':'text','text':'CONTENT'}],'stop_reason':'end_turn','usage':{'input_tokens':10,'cache_read_input_tokens':90,'output_tokens':20}}",
              "{'type':'message_start','message':{'usage':{'input_tokens':10,'cache_read_input_tokens':90,'output_tokens':1}}}",
              "{'type':'content_block_start','content_block':{'type':'text','text':'CONTENT'}}",
              "{'type':'message_delta','delta':{'stop_reason':'end_turn'},'usage':{'output_tokens':20}}");
    };
  }

  @Test
  void seededInputs() {
    Choices.seeded(1_000, ReplyFuzzTest::fuzzerTestOneInput);
  }

  public static void fuzzerTestOneInput(byte[] input) {
    Choices choices = new Choices(input);
    List<WireFormat> formats = List.of(WireFormat.values());
    WireFormat format = formats.get(choices.below(formats.size()));
    boolean streamed = choices.below(2) == 1 && !sample(format).events().isEmpty();
    boolean capturing = choices.below(2) == 1;
    String body = sample(format).body(streamed);
    Usage truth = read(format, streamed, capturing, body);
    assertThat(truth.input()).isEqualTo(100);

    String cut = body.substring(0, choices.below(body.length()));
    assertNothingMadeUp(read(format, streamed, capturing, cut), truth, cut);

    List<MatchResult> counts = COUNT.matcher(body).results().toList();
    MatchResult count = counts.get(choices.below(counts.size()));
    String spoilt =
        body.substring(0, count.start()) + choices.oneOf(NO_COUNTS) + body.substring(count.end());
    assertNothingMadeUp(read(format, streamed, capturing, spoilt), truth, spoilt);

    StringBuilder edited = new StringBuilder(body);
    for (int left = choices.below(4); left >= 0; left--) {
      int at = choices.below(edited.length() + 1);
      edited.replace(at, at + choices.below(12), choices.text(3, PIECES));
    }
    // An edit may write another true count, so only its size can be judged.
    assertThat(read(format, streamed, capturing, edited.toString()).input()).isLessThan(1L << 34);
  }

  /** Unless the usage is marked as not to be priced, each count is right or unknown. */
  private static void assertNothingMadeUp(Usage read, Usage truth, String body) {
    assertThat(read.input()).as(body).isLessThanOrEqualTo(truth.input());
    assertThat(read.output()).as(body).isIn(-1L, truth.output());
    if (read.input() >= 0 && read.unpricedReason() == null) {
      assertThat(read.input()).as(body).isEqualTo(truth.input());
      assertThat(read.get(Usage.Count.CACHE_READ))
          .as(body)
          .isIn(-1L, truth.get(Usage.Count.CACHE_READ));
    }
  }

  /** Goes beneath {@link ReplyReader}, which would hide what is thrown. */
  private static Usage read(WireFormat format, boolean streamed, boolean capturing, String body) {
    Reply reply = format.reader.reply(new Output(capturing, capturing ? 64 : 0, text -> {}));
    byte[] bytes = body.getBytes(UTF_8);
    if (streamed) {
      ServerSentEvents events =
          new ServerSentEvents(
              capturing,
              data -> {
                reply.event(data.parse());
                return reply.output.endEvent();
              },
              () -> {},
              totals -> reply.event(totals.parse()));
      events.take(bytes, 0, bytes.length);
      events.catchUp();
    } else {
      JsonBuffer json = new JsonBuffer(reply.unused(), capturing);
      json.write(bytes, 0, bytes.length);
      reply.whole(json.parse());
    }
    String output =
        List.copyOf(reply.output.whole()) + "" + reply.output.streamed(reply::finishReason);
    assertThat(capturing || output.equals("[][]")).as(output).isTrue();
    assertThat(reply.finishReasons()).doesNotContainNull();
    return reply.usage();
  }

  @Test
  void anEnormousTextLeavesTheFiguresRight() {
    for (WireFormat format : WireFormat.values()) {
      for (boolean streamed : List.of(false, true)) {
        String body = sample(format).body(streamed);
        ReplyReader reader = ReplyReader.of(format, streamed);
        int at = Math.max(body.indexOf(CONTENT), 0);
        byte[] filler = "x".repeat(1 << 20).getBytes(UTF_8);

        feed(reader, body.substring(0, at).getBytes(UTF_8));
        // More than a reader may hold.
        for (int i = 0; i < 9 * Integer.getInteger("spanmint.scale", 1); i++) {
          feed(reader, filler);
        }
        feed(reader, body.substring(at).getBytes(UTF_8));

        assertThat(reader.usage()).isEqualTo(read(format, streamed, false, body));
      }
    }
  }

  private static void feed(ReplyReader reader, byte[] bytes) {
    reader.read(bytes, 0, bytes.length);
  }

  @Test
  void withCaptureOffAReaderKeepsNoContent() {
    List<ReplyReader> readers = new ArrayList<>();
    List<WeakReference<String>> texts = new ArrayList<>();
    for (WireFormat format : WireFormat.values()) {
      for (boolean streamed : List.of(false, true)) {
        ReplyReader reader = ReplyReader.of(format, streamed);
        readers.add(reader);
        Sample sample = sample(format);
        for (String json : streamed ? sample.events() : List.of(sample.whole())) {
          reader.readParsed(parsed(new Sample(json).body(false), texts));
        }
      }
    }

    System.gc();

    assertThat(texts).hasSizeGreaterThan(readers.size() / 2).allMatch(text -> text.refersTo(null));
    assertThat(readers).anyMatch(reader -> reader.usage().input() == 100);
  }

  private static Object parsed(String json, List<WeakReference<String>> texts) {
    Object value = Trees.parse(json.getBytes(UTF_8)).value();
    watch(value, texts);
    return value;
  }

  private static void watch(Object value, List<WeakReference<String>> texts) {
    if (value instanceof String text && text.equals(CONTENT)) {
      texts.add(new WeakReference<>(text));
    } else if (value instanceof Map<?, ?> members) {
      members.values().forEach(member -> watch(member, texts));
    } else if (value instanceof List<?> items) {
      items.forEach(item -> watch(item, texts));
    }
  }
}
