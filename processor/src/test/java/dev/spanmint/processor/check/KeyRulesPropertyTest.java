package dev.spanmint.processor.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.processor.conventions.Key;
import dev.spanmint.processor.conventions.KeyType;
import dev.spanmint.processor.conventions.Registry;
import dev.spanmint.processor.conventions.Upstream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

/** What must hold for the whole registry. Each test lists the keys for which it does not. */
class KeyRulesPropertyTest {
  private static final Registry REGISTRY = Registry.get();
  private static final List<String> GUARDED =
      REGISTRY.keys().stream()
          .map(Key::name)
          .filter(name -> name.matches("(gen_ai|mcp|spanmint)\\..*"))
          .toList();

  private static final List<String> SUBJECTS =
      words(
          """
          account agent api app article basket batch billing booking cache campaign cart chat claim
          client cost coupon course customer device document email event feature file film flight
          game host hotel invoice item job lesson llm loan message model order page patient payment
          player policy post product prompt queue rag report request response review search server
          service session shipment shop source store task team tenant test thread threat ticket
          tool user vendor video workflow""");

  private static final List<String> PROPERTIES =
      words(
          """
          age amount attempt category channel code count country currency date duration group hit id
          ids index ip key kind label language length level limit mode name names number owner page
          part plan price priority rank reason region result role score size sku sort source stage
          state status step tag text tier time title total type types uri url value version zone""");

  private final KeyRules rules = new KeyRules(CheckOptions.DEFAULT, namespace -> List.of());
  private final Random random = new Random(20261231);

  /** Every kind of slip at every position; the seed chooses the stray letter. */
  @Test
  void everyOneLetterSlipIsAnErrorThatNamesTheKey() {
    assertThat(GUARDED).hasSizeGreaterThan(100);
    assertThat(GUARDED.stream().flatMap(key -> missed(key, slips(key)))).isEmpty();
  }

  @Test
  void everyMangledPrefixCaseOrSeparatorIsAnErrorThatNamesTheKey() {
    assertThat(GUARDED.stream().flatMap(key -> missed(key, manglings(key)))).isEmpty();
  }

  @Test
  void noValidKeyDrawsAnything() {
    List<Finding> findings = new ArrayList<>();
    for (Key key : REGISTRY.keys()) {
      key.types().forEach(type -> check(key.name(), type).ifPresent(findings::add));
      for (String value : REGISTRY.values(key.name())) {
        rules.checkValue(key.name(), value).ifPresent(findings::add);
      }
    }
    Map<String, KeyType> upstream = Upstream.keys();
    upstream.keySet().removeAll(REGISTRY.retired().keySet());
    Upstream.templates().forEach((prefix, type) -> upstream.put(prefix + ".x-any", type));
    upstream.forEach((key, type) -> check(key, type).ifPresent(findings::add));

    assertThat(upstream).hasSizeGreaterThan(800);
    assertThat(findings).isEmpty();
  }

  @Test
  void noOrdinaryKeyDrawsAnything() {
    List<String> keys = new ArrayList<>();
    for (String subject : SUBJECTS) {
      for (String property : PROPERTIES) {
        String owner = SUBJECTS.get(random.nextInt(SUBJECTS.size()));
        keys.add(subject + "." + property);
        keys.add(subject + "_" + property);
        keys.add(owner + "." + subject + "." + property);
      }
    }
    keys.remove("tool_name");
    keys.remove("tool_result");

    assertThat(keys.stream().flatMap(key -> check(key, null).stream())).isEmpty();
  }

  @Property(seed = "7", tries = 500)
  void quickTestOfNearnessAgreesWithTheDistance(
      @ForAll @CharRange(from = 'a', to = 'c') @StringLength(max = 5) String a,
      @ForAll @CharRange(from = 'a', to = 'c') @StringLength(max = 5) String b,
      @ForAll @IntRange(max = 2) int slips) {
    assertThat(Spelling.within(slips, a, b)).isEqualTo(Spelling.distance(a, b) <= slips);
  }

  private Stream<String> missed(String key, List<String> mistakes) {
    return mistakes.stream()
        .filter(typed -> REGISTRY.key(typed).isEmpty())
        .filter(typed -> !typed.matches("(acp|gcp|scp|tcp|ucp)\\..*"))
        .filter(typed -> check(typed, null).filter(finding -> names(finding, key)).isEmpty());
  }

  private static boolean names(Finding finding, String key) {
    return finding.tag() == Tag.UNKNOWN_ATTRIBUTE && finding.text().contains('"' + key + '"');
  }

  private List<String> slips(String key) {
    List<String> slips = new ArrayList<>(List.of(key + strayLetter()));
    for (int i = 0; i < key.length(); i++) {
      String before = key.substring(0, i);
      String after = key.substring(i + 1);
      slips.add(before + after);
      slips.add(before + strayLetter() + after);
      slips.add(before + strayLetter() + key.substring(i));
      if (!after.isEmpty()) {
        slips.add(before + after.charAt(0) + key.charAt(i) + after.substring(1));
      }
    }
    return slips;
  }

  private List<String> manglings(String key) {
    List<String> mangled = new ArrayList<>(List.of(key.toUpperCase(Locale.ROOT), " " + key + " "));
    for (String prefix : words("genai. gen-ai. gen.ai. GenAI. genAi. gen_ai_ gen_ai.. Gen_AI:")) {
      mangled.add(key.replace("gen_ai.", prefix));
    }
    List<String> separators = List.of(".", "_", "-", "/", ":", " ", "");
    for (String separator : separators) {
      mangled.add(key.replace(".", separator));
      mangled.add(key.replace("_", separator));
      mangled.add(
          Pattern.compile("[._]")
              .matcher(key)
              .replaceAll(match -> separators.get(random.nextInt(separators.size()))));
    }
    mangled.add(
        Pattern.compile("_(.)").matcher(key).replaceAll(m -> m.group(1).toUpperCase(Locale.ROOT)));
    return mangled;
  }

  private char strayLetter() {
    return (char) ('a' + random.nextInt(26));
  }

  private Optional<Finding> check(String key, KeyType type) {
    return rules.checkKey(key, type, () -> "here");
  }

  private static List<String> words(String text) {
    return List.of(text.split("\\s+"));
  }
}
