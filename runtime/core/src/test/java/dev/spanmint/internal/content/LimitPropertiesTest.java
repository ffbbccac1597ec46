package dev.spanmint.internal.content;

import static dev.spanmint.internal.content.Fixtures.INPUT;
import static dev.spanmint.internal.content.Fixtures.JSON;
import static dev.spanmint.internal.content.Fixtures.KEY;
import static dev.spanmint.internal.content.Fixtures.encoder;
import static dev.spanmint.internal.content.Fixtures.parse;
import static java.nio.charset.StandardCharsets.UTF_8;
import static net.jqwik.api.Arbitraries.integers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.content.Masker;
import dev.spanmint.content.Message;
import dev.spanmint.content.Part;
import java.util.List;
import java.util.function.IntFunction;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import tools.jackson.databind.JsonNode;

@PropertyDefaults(tries = 100, edgeCases = EdgeCasesMode.NONE)
class LimitPropertiesTest {
  private static final int AMPLE = 1 << 24;

  @Property(seed = "1")
  void aValueIsWholeIfItFitsAndOtherwiseAPartOfItself(
      @ForAll("values") Object value, @ForAll("limits") int limit) {
    JsonNode whole = JSON.readTree(JSON.writeValueAsString(value));
    assertThat(parse(encoder(AMPLE).value(KEY, value, null))).isEqualTo(whole);

    assertPartOf(whole, checked(limit, size -> encoder(size).value(KEY, value, null)));
  }

  @Property(seed = "2")
  void jsonTextIsCutInsideToo(@ForAll("values") Object value, @ForAll("limits") int limit) {
    String text = JSON.writeValueAsString(List.of(value));

    assertPartOf(JSON.readTree(text), checked(limit, size -> encoder(size).json(KEY, text)));
  }

  @Property(seed = "3")
  void theNewestMessagesAreKeptAndOnlyTheOldestOfThemIsCut(
      @ForAll("histories") List<Message> history, @ForAll("limits") int limit) {
    Encoded whole = encoder(AMPLE).inputMessages(INPUT, history, null);
    JsonNode all = parse(whole);

    for (JsonNode kept :
        List.of(
            checked(limit, size -> encoder(size).inputMessages(INPUT, history, null)),
            checked(limit, size -> encoder(size).json(INPUT, whole.text())))) {
      int dropped = all.size() - kept.size();
      for (int i = 1; i < kept.size(); i++) {
        assertThat(kept.get(i)).isEqualTo(all.get(dropped + i));
      }
      if (limit >= 128) {
        assertThat(kept.path(0).path("role")).isEqualTo(all.path(dropped).path("role"));
        assertThat(kept.size()).isPositive();
      }
    }
  }

  @Property(seed = "4")
  void aMaskerThatChangesLengthsCannotBreakTheLimit(
      @ForAll("values") Object value, @ForAll("limits") int limit) {
    Masker masker = (key, text) -> text.replace("a", "\"\"\"\"").replace(" ", "").replace("1", "");

    JsonNode masked = checked(limit, size -> encoder(size, masker).value(KEY, value, null));

    assertThat(masked.toString()).doesNotContain("ab");
  }

  @Property(seed = "5")
  void anyTextGivesValidJson(@ForAll("debris") String text, @ForAll("limits") int limit) {
    for (Encoded encoded :
        List.of(encoder(limit).json(KEY, text), encoder(limit).json(INPUT, text))) {
      assertWellFormed(encoded, limit);
    }
  }

  /** Also encodes at the value's exact size, and just below it. */
  private static JsonNode checked(int limit, IntFunction<Encoded> encode) {
    Encoded whole = encode.apply(AMPLE);
    int size = whole.text().length();
    for (int each : new int[] {limit, size, size - 1}) {
      if (each >= ContentEncoder.MIN_LIMIT) {
        Encoded encoded = encode.apply(each);
        assertWellFormed(encoded, each);
        assertThat(encoded.truncated()).as("%s at %d", encoded, each).isEqualTo(size > each);
        assertThat(encoded.equals(whole)).isEqualTo(size <= each);
      }
    }
    return parse(encode.apply(limit));
  }

  private static void assertWellFormed(Encoded encoded, int limit) {
    assertThat(encoded.text()).hasSizeLessThanOrEqualTo(limit);
    assertThat(UTF_8.newEncoder().canEncode(encoded.text())).as("no split surrogate").isTrue();
    assertThat(parse(encoded).isMissingNode()).isFalse();
    assertThat(encoded.structured()).isNotNull();
  }

  private static void assertPartOf(JsonNode whole, JsonNode part) {
    assertThat(part.getNodeType()).isEqualTo(whole.getNodeType());
    if (part.isObject()) {
      part.forEachEntry((name, value) -> assertPartOf(whole.path(name), value));
    } else if (part.isArray()) {
      for (int i = 0; i < part.size(); i++) {
        assertPartOf(whole.path(i), part.get(i));
      }
    } else if (!part.equals(whole)) {
      String text = part.asString();
      assertThat(text).endsWith("...");
      assertThat(whole.asString()).startsWith(text.substring(0, text.length() - 3));
    }
  }

  @Provide
  Arbitrary<Integer> limits() {
    return Arbitraries.oneOf(integers().between(64, 200), integers().between(200, 3000));
  }

  @Provide
  Arbitrary<Object> values() {
    return values(3);
  }

  @Provide
  Arbitrary<List<Message>> histories() {
    Arbitrary<Part> parts =
        Arbitraries.oneOf(
            texts(60).map(Part::text),
            values(2).map(Part::data),
            values(2).map(value -> Part.toolCall("c", "t", value)));
    return Combinators.combine(Arbitraries.of("user", "assistant"), parts.list().ofMaxSize(3))
        .as(Message::of)
        .list()
        .ofMinSize(1)
        .ofMaxSize(12);
  }

  @Provide
  Arbitrary<String> debris() {
    return joined(
        600, "[", "]", "{", "}", ",", ":", "\"", "\\", "\\u", "\\ud83d", "\ud83d", "1", "\"a\":");
  }

  private static Arbitrary<Object> values(int depth) {
    Arbitrary<Object> leaves =
        Arbitraries.oneOf(
            texts(3).asGeneric(),
            texts(150).asGeneric(),
            Arbitraries.longs().asGeneric(),
            Arbitraries.<Object>of(true, -0.5));
    if (depth == 0) {
      return leaves;
    }
    Arbitrary<Object> inner = values(depth - 1);
    return Arbitraries.oneOf(
        leaves,
        inner.list().ofMaxSize(6).asGeneric(),
        Arbitraries.maps(texts(6), inner).ofMaxSize(6).asGeneric());
  }

  private static Arbitrary<String> texts(int maxPieces) {
    return joined(maxPieces, "ab", " ", "\"", "\\", "\n", "\u0001", "é", "😀");
  }

  private static Arbitrary<String> joined(int maxPieces, String... pieces) {
    return Arbitraries.of(pieces).list().ofMaxSize(maxPieces).map(list -> String.join("", list));
  }
}
