package dev.spanmint.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonBufferTest {
  @ParameterizedTest
  @ValueSource(strings = {"x", "é", "😀", "\\\"", "\\\\", "\\u00e9"})
  void aLongStringIsCutBetweenCharactersUnlessContentIsWanted(String character) {
    String one = buffer(false, "\"" + character + "\"").parse().text("");
    for (int shift = 0; shift < 6; shift++) {
      String start = "a".repeat(shift);
      String json = "{\"text\":\"" + start + character.repeat(5_000) + "\",\"n\":7}";

      Tree cut = buffer(false, json).parse();

      assertThat(start + one.repeat(5_000))
          .isEqualTo(buffer(true, json).parse().get("text").text())
          .startsWith(cut.get("text").text());
      assertThat(cut.get("text").text()).hasSizeBetween(600, 4_100);
      assertThat(cut.get("n").count(0)).isEqualTo(7);
    }
  }

  @Test
  void anUnusedMemberIsNoLossHoweverLarge() {
    JsonBuffer buffer =
        buffer(
            true, "{ \"data\" : [" + "[0.5,\"]}\"],".repeat(200_000) + "1], \"n\":{\"data\":7}}");

    assertThat(buffer.parse().get("data").isPresent()).isFalse();
    assertThat(buffer.parse().at("n.data").count(0)).isEqualTo(7);
    assertThat(buffer.hasLostAny()).isFalse();
  }

  @Test
  void anUnusedMemberEndsAtItsEndHoweverTheBytesArrive() {
    String[] pieces = {"\\\"", "\\\\", "]}", "[{", ",", "é", "#!", "\\u0022", "some plain words"};
    Random random = new Random(19);
    for (int round = 0; round < 2_000; round++) {
      String text =
          random
              .ints(random.nextInt(9), 0, pieces.length)
              .mapToObj(i -> pieces[i])
              .collect(joining("", "\"", "\""));
      String unused = random.nextBoolean() ? text : "[{%s:[%<s,1]},%<s]".formatted(text);
      byte[] json = ("{\"data\":" + unused + ",\"n\":[7]}").getBytes(UTF_8);
      JsonBuffer buffer = new JsonBuffer(Set.of("data"), false);
      int size = 1 + random.nextInt(json.length);
      for (int at = 0; at < json.length; at += size) {
        buffer.write(json, at, Math.min(size, json.length - at));
      }

      assertThat(Trees.json(buffer.parse())).as(unused).isEqualTo("{\"data\":null,\"n\":[7]}");
    }
  }

  @Test
  void countsBesideManyVectorsAreKept() {
    String prediction = "{\"values\":[" + "0.5, ".repeat(3_072) + "\"x\"],\"n\":7},";
    JsonBuffer buffer = buffer(true, "[" + prediction.repeat(100) + "{\"n\":7}]");

    assertThat(buffer.parse().map(each -> each.get("n").count(0))).hasSize(101).containsOnly(7L);
    assertThat(buffer.hasLostAny()).isFalse();
  }

  @Test
  void aMemberThatIsTooLargeIsLostAndTheRestKept() {
    JsonBuffer buffer = buffer(true, "{\"output\":[" + "{},".repeat(200_000) + "1],\"n\":7}");

    assertThat(buffer.parse().get("output").isPresent()).isFalse();
    assertThat(buffer.parse().get("n").count(0)).isEqualTo(7);
    assertThat(buffer.hasLostAny()).isTrue();
  }

  @Test
  void aDocumentOfTooManyMembersIsAbsent() {
    assertThat(buffer(true, "{" + "\"a\":1,".repeat(200_000) + "\"n\":7}").parse())
        .isEqualTo(Tree.ABSENT);
  }

  private static JsonBuffer buffer(boolean forContent, String json) {
    JsonBuffer buffer = new JsonBuffer(Set.of("data"), forContent);
    byte[] bytes = json.getBytes(UTF_8);
    buffer.write(bytes, 0, bytes.length);
    return buffer;
  }
}
