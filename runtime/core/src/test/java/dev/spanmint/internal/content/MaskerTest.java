package dev.spanmint.internal.content;

import static dev.spanmint.internal.content.Fixtures.INPUT;
import static dev.spanmint.internal.content.Fixtures.KEY;
import static dev.spanmint.internal.content.Fixtures.encoder;
import static dev.spanmint.internal.content.Fixtures.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.content.Document;
import dev.spanmint.content.Json;
import dev.spanmint.content.Masker;
import dev.spanmint.content.Message;
import dev.spanmint.content.Part;
import dev.spanmint.content.ToolDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class MaskerTest {
  private static final String CARD = "4111111111111111";
  private static final Masker CARDS = (key, text) -> text.replace(CARD, "<card>");

  @Test
  void seesEachStringNumberAndMapKeyUnescapedWithTheAttributesName() {
    List<String> seen = new ArrayList<>();
    Masker spy =
        (key, text) -> {
          seen.add(key + "=" + text);
          return text;
        };

    encoder(1024, spy).value("k", List.of(Map.of("name", 7), new Json("\"a\\u0062\\n\"")), null);

    assertThat(seen).containsOnly("k=name", "k=7", "k=ab\n");
  }

  @Test
  void aMaskedNumberBecomesAStringAndMaskedKeysStayDistinct() {
    Map<String, Long> cards = new TreeMap<>(Map.of(CARD, Long.valueOf(CARD), "<card>", 1L));

    assertThat(encoder(1024, CARDS).value(KEY, cards, null))
        .isEqualTo(new Encoded(json("{'<card>':'<card>','<card>#2':1}"), false));
  }

  @Test
  void reachesEveryPlaceThatHoldsContent() {
    assertThat(everywhere(encoder(32_768))).allMatch(text -> text.contains(CARD));
    assertThat(everywhere(encoder(32_768, CARDS)))
        .allSatisfy(text -> assertThat(text).contains("<card>").doesNotContain("4111"));
  }

  @Test
  void aMaskerThatFailsLetsNothingThrough() {
    Masker throwing =
        (key, text) -> {
          throw new AssertionError(text);
        };
    for (Masker broken : List.of(throwing, (key, text) -> null)) {
      List<String> faults = new ArrayList<>();
      ContentEncoder encoder =
          new ContentEncoder(32_768, Map.of(), broken, (what, cause) -> faults.add(what));

      assertThat(everywhere(encoder))
          .allSatisfy(text -> assertThat(text).contains("<withheld>").doesNotContain("4111"));
      assertThat(encoder.text(KEY, (CARD + " ").repeat(100_000)))
          .isEqualTo(new Encoded("...", true));
      assertThat(faults).isNotEmpty().noneMatch(fault -> fault.contains("4111"));
    }
  }

  @Test
  void aSecretIsNotCutInHalfWhereverItStands() {
    ContentEncoder encoder = encoder(64, CARDS);
    // Masking shortens the text, so secrets from as far as the end of the window move into view.
    ContentEncoder shrinking = encoder(64, (key, text) -> CARDS.mask(key, text).replace(" ", ""));
    for (int offset = 0; offset < 5400; offset += 7) {
      String text = " ".repeat(offset) + CARD + " ".repeat(6000);

      assertThat(encoder.text(KEY, text).text()).doesNotContain("4");
      assertThat(shrinking.text(KEY, text).text()).doesNotContain("4");
      assertThat(shrinking.json(KEY, "[\"" + text + "\"]").text()).doesNotContain("4");
    }
  }

  private static List<String> everywhere(ContentEncoder encoder) {
    List<Encoded> results = new ArrayList<>();
    List<Part> parts = new ArrayList<>(Fixtures.standardParts(CARD));
    parts.add(Part.other("refusal", CARD));
    parts.add(Part.uri("image", null, "https://example.com/" + CARD));
    List<Message> messages = List.of(Message.of("user", parts));
    results.add(encoder.text(KEY, CARD));
    results.add(encoder.value(KEY, Map.of(CARD, List.of(CARD, Long.valueOf(CARD))), null));
    results.add(encoder.value(KEY, Map.of(CARD + " x".repeat(200), 1), null));
    results.add(encoder.value(KEY, messages, null));
    results.add(encoder.inputMessages(INPUT, messages, null));
    results.add(encoder.outputMessages(KEY, messages, null));
    results.add(encoder.documents(KEY, new Document(CARD, 1), null));
    results.add(encoder.toolDefinitions(KEY, List.of(new ToolDefinition("t", CARD, null))));
    results.add(encoder.json(KEY, "not JSON: " + CARD));
    results.add(encoder.json(INPUT, encoder(32_768).inputMessages(INPUT, messages, null).text()));
    results.add(encoder.json(INPUT, json("[{'role':'user','name':'" + CARD + "','parts':[]}]")));
    for (String member : List.of("id", "name", "type")) {
      String documents = json("[{'score':1,'" + member + "':'" + CARD + "'}]");
      results.add(encoder.json("gen_ai.retrieval.documents", documents));
    }
    return results.stream().map(Encoded::text).toList();
  }
}
