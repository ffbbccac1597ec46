package dev.spanmint.processor.conventions;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Keeps {@code core-keys.txt} equal to upstream. {@code -Dsemconv.refresh} rewrites it. */
class CoreKeysTest {
  private static final Path FILE =
      Path.of("src/main/resources/dev/spanmint/processor/conventions/core-keys.txt");

  /** The registry has the first two. The others are long deprecated, and anybody's words. */
  private static final String LEFT_OUT = "(gen_ai|mcp|message|pool)\\..*|[^.]*";

  private static final String HEADER =
      """
      # The keys of the OpenTelemetry semantic conventions (Apache-2.0) by type, written from
      # opentelemetry-semconv-incubating by CoreKeysTest. docs/conventions-data.md says how.
      """;

  @Test
  void fileIsWhatUpstreamSays() throws IOException {
    String expected =
        HEADER + stanzas("keys", Upstream.keys()) + stanzas("templates", Upstream.templates());
    if (Boolean.getBoolean("semconv.refresh")) {
      Files.writeString(FILE, expected);
    }
    assertThat(Files.readString(FILE)).isEqualToNormalizingNewlines(expected);
  }

  @Test
  void templateCoversTheKeysBelowIt() {
    CoreKeys core = CoreKeys.get();

    assertThat(core.type("http.request.header.x.y")).contains(KeyType.STRING_ARRAY);
    assertThat(core.type("http.request.headers")).isEmpty();
    assertThat(core.type("http.response.status_code")).contains(KeyType.LONG);
  }

  private static String stanzas(String kind, Map<String, KeyType> keys) {
    Map<KeyType, StringBuilder> rows = new TreeMap<>();
    keys.forEach(
        (name, type) -> {
          if (!name.matches(LEFT_OUT)) {
            rows.computeIfAbsent(type, unused -> new StringBuilder()).append("  " + name + "\n");
          }
        });
    StringBuilder text = new StringBuilder();
    rows.forEach((type, names) -> text.append("\n" + kind + " " + type.label() + "\n" + names));
    return text.toString();
  }
}
