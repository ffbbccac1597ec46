package dev.spanmint.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerSentEventsTest {
  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void eventsAreTheSameHoweverTheBytesArrive(String lineEnd) {
    byte[] stream =
        ": comment\n\nevent: a\ndata: {\"a\":\ndata:\"😀\"}\n\n\ndata: [DONE]\n\ndata: 2\n\ndata: 3\n"
            .replace("\n", lineEnd)
            .getBytes(StandardCharsets.UTF_8);

    for (int size = 1; size <= stream.length; size++) {
      List<Tree> seen = new ArrayList<>();
      ServerSentEvents events =
          new ServerSentEvents(true, data -> seen.add(data.parse()), () -> {}, totals -> {});
      for (int at = 0; at < stream.length; at += size) {
        events.take(stream, at, Math.min(size, stream.length - at));
      }

      assertThat(seen).containsExactly(new Tree(Map.of("a", "😀")), Tree.ABSENT, new Tree(2));
    }
  }

  /** With content wanted every event is parsed, which is the truth that the short cut must keep. */
  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void eventsThatRepeatAllButTheirTextGiveTheSameFigures(String lineEnd) {
    String[] chunks = {
      "{'choices':[{'delta':{'content':'%s'}}],'obfuscation':'%<s'}",
      "{'choices':[{'delta':{'content': '%s'},'finish_reason':null}],'sequence_number':%d}",
      "{'choices':[{'delta':{'content':'%s'},'finish_reason':'stop'}]}",
      "{'choices':[{'delta':{'content':'%s'}}],'usage':{'prompt_tokens':9,'completion_tokens':%d}}",
      "{'service_tier':'%s','choices':[{'delta':{'content':'Hi'}}]}",
    };
    assertShortCutKeepsFigures(new OpenAiChat(), chunks, lineEnd);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void theLastOfGeminisRunningTotalsIsRead(String lineEnd) {
    String chunk =
        "{'candidates': [{'content': {'parts': [{'text': '%s'}]}END}],'usageMetadata': {'promptTokenCount': 9,'candidatesTokenCount': %d}}";
    String[] chunks = {
      chunk.replace("END", ""),
      chunk.replace("END", ",'finishReason': 'STOP'"),
      "{'candidates': [{'finishReason': 'STOP'}]}"
    };
    assertShortCutKeepsFigures(new GeminiGenerate(), chunks, lineEnd);
  }

  private static void assertShortCutKeepsFigures(Format format, String[] chunks, String lineEnd) {
    String[] texts = {"Hi", "", "😀", "a\\\\", "\\'}}],\\'usage\\':{", "x'}}],'error':{'code':'y"};
    Random random = new Random(15);
    int skipped = 0;
    for (int round = 0; round < 500; round++) {
      StringBuilder stream = new StringBuilder();
      String chunk = chunks[0];
      for (int i = 0; i < 30; i++) {
        chunk = random.nextInt(6) == 0 ? chunks[random.nextInt(chunks.length)] : chunk;
        String text = texts[random.nextInt(3) == 0 ? random.nextInt(texts.length) : 0];
        String padded =
            chunk.substring(0, chunk.length() - 1) + " ".repeat(random.nextInt(3)) + "}";
        stream.append("data: ").append(padded.formatted(text, i + 1)).append(lineEnd.repeat(2));
      }
      byte[] bytes = stream.toString().replace('\'', '"').getBytes(StandardCharsets.UTF_8);
      int size = 1 + random.nextInt(bytes.length);
      int[] repeats = {0};

      assertThat(figures(format, bytes, size, false, repeats))
          .as("%s", stream)
          .isEqualTo(figures(format, bytes, size, true, repeats));
      skipped += repeats[0];
    }
    assertThat(skipped).isGreaterThan(3_000);
  }

  private static List<?> figures(
      Format format, byte[] bytes, int size, boolean forContent, int[] repeats) {
    Reply reply = format.reply(new Output(false, 0, text -> {}));
    int[] chunks = {0};
    ServerSentEvents events =
        new ServerSentEvents(
            forContent,
            data -> {
              reply.event(data.parse());
              boolean brought = reply.output.endEvent();
              chunks[0] += brought ? 1 : 0;
              return brought;
            },
            () -> {
              chunks[0]++;
              repeats[0]++;
            },
            totals -> {
              reply.event(totals.parse());
              reply.output.endEvent();
            });
    for (int at = 0; at < bytes.length; at += size) {
      events.take(bytes, at, Math.min(size, bytes.length - at));
    }
    events.catchUp();
    return List.of(chunks[0], reply.usage(), reply.finishReasons(), "" + reply.errorType);
  }
}
