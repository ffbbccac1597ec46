package dev.spanmint.internal.content;

import dev.spanmint.content.Fields;
import dev.spanmint.content.Json;
import dev.spanmint.content.Masker;
import dev.spanmint.content.Part;
import java.util.List;
import java.util.Map;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the encoder's tests share. */
final class Fixtures {
  static final String KEY = "gen_ai.tool.call.result";
  static final String INPUT = "gen_ai.input.messages";

  /** An independent reader and writer of JSON, which refuses duplicate names. */
  static final JsonMapper JSON =
      JsonMapper.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  private Fixtures() {}

  static ContentEncoder encoder(int limit) {
    return encoder(limit, null);
  }

  /** An encoder that fails the test on any fault. */
  static ContentEncoder encoder(int limit, Masker masker) {
    return new ContentEncoder(
        limit,
        Map.of(),
        masker,
        (what, cause) -> {
          throw new AssertionError(what, cause);
        });
  }

  static JsonNode parse(Encoded encoded) {
    return JSON.readTree(encoded.text());
  }

  /** Lets expected JSON be written with single quotes. */
  static String json(String singleQuoted) {
    return singleQuoted.replace('\'', '"');
  }

  /** One of each part that the conventions define, holding {@code text}. */
  static List<Part> standardParts(String text) {
    return List.of(
        Part.text(text),
        Part.reasoning(text),
        Part.data(Fields.of("a", text)),
        Part.toolCall("c1", "find", Map.of("q", text)),
        Part.toolCall(null, "ping", null),
        Part.toolResult("c1", new Json(JSON.writeValueAsString(List.of(text)))),
        Part.toolResult(null, null),
        Part.base64("image", "image/png", "AAAAAA=="),
        Part.uri("image", null, "https://example.com/a.png"),
        Part.file("document", "application/pdf", "file_1"),
        Part.serverToolCall("s1", "web_search", Map.of("query", text)),
        Part.serverToolResult("s1", "web_search", text));
  }
}
