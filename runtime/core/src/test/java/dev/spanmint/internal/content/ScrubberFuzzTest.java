package dev.spanmint.internal.content;

import static dev.spanmint.fuzz.SecretAddresses.SECRET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.fuzz.Choices;
import dev.spanmint.fuzz.CountingText;
import dev.spanmint.fuzz.SecretAddresses;
import org.junit.jupiter.api.Test;

/** A target of .ci/fuzz: no planted secret survives, and any text takes linear work. */
public class ScrubberFuzzTest {
  private static final String[] PIECES = {
    "://", "jdbc:a:", "@", " ", ":", "/", "\\", "%25", "%2F", "?a=", ";pwd=", "\",\"", "path: /",
    "/v1", "a.b", "[::1]", "http:", ",", "\n", "key =", "pwd=", "//", "a/", ";", "a.bc/", "(", "A"
  };

  @Test
  void seededInputs() {
    Choices.seeded(2_000, ScrubberFuzzTest::fuzzerTestOneInput);
  }

  public static void fuzzerTestOneInput(byte[] input) {
    Choices choices = new Choices(input);
    if (choices.below(16) == 1) {
      workIsLinear(choices.text(3, PIECES), choices.text(8, PIECES), choices.text(3, PIECES));
      return;
    }
    String uri = SecretAddresses.any(choices);
    assertThat(UriScrubber.uri(uri)).as(uri).doesNotContain(SECRET);

    String message = SecretAddresses.message(choices);
    assertThat(Scrubber.text(message, true)).as(message).doesNotContain(SECRET);
    String start = message.substring(0, choices.below(message.length() + 1));
    assertThat(Scrubber.text(start, false)).as(start).doesNotContain(SECRET);

    String debris = choices.text(40, PIECES);
    assertThat(UriScrubber.uri(debris)).as(debris).hasSizeLessThan(debris.length() + 9);
    if (debris.chars().noneMatch(c -> ":%\\&?;/=@".indexOf(c) >= 0)) {
      assertThat(Scrubber.text(debris, true)).isEqualTo(debris);
    }
  }

  /** Four times the text would take sixteen times the work, were it quadratic. */
  private static void workIsLinear(String start, String unit, String end) {
    for (boolean whole : new boolean[] {true, false}) {
      CountingText small = new CountingText(start + unit.repeat(100) + end);
      CountingText large = new CountingText(start + unit.repeat(400) + end);
      Scrubber.text(small, whole);
      Scrubber.text(large, whole);
      assertThat(large.reads())
          .as("%s, then many of %s, then %s", start, unit, end)
          .isLessThanOrEqualTo(5 * small.reads() + 1_000);
    }
  }
}
