package dev.spanmint.sdk;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.spanmint.sdk.Details.Detail;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the conventions' JSON for messages as who said what. */
final class Transcript {
  private static final JsonFactory JSON = new JsonFactory();

  private Transcript() {}

  /**
   * Returns a detail for each part of each message.
   *
   * @throws IOException if the text has another shape, as it has when the SDK cut it
   */
  static List<Detail> ofMessages(String json) throws IOException {
    List<Detail> said = new ArrayList<>();
    for (String message : items(json)) {
      Map<String, String> fields = members(message, JsonToken.START_OBJECT);
      said.addAll(ofParts(fields.getOrDefault("role", "?"), fields.getOrDefault("parts", "")));
    }
    return said;
  }

  static List<Detail> ofParts(String role, String json) throws IOException {
    List<Detail> said = new ArrayList<>();
    for (String part : items(json)) {
      Map<String, String> fields = members(part, JsonToken.START_OBJECT);
      String text =
          switch (fields.getOrDefault("type", "")) {
            case "text" -> fields.getOrDefault("content", part);
            case "reasoning" -> "(thinking) " + fields.getOrDefault("content", part);
            case "tool_call" ->
                "calls %s(%s)"
                    .formatted(
                        fields.getOrDefault("name", "?"), fields.getOrDefault("arguments", ""));
            case "tool_call_response" -> fields.getOrDefault("response", part);
            default -> part;
          };
      said.add(Detail.of(role, text));
    }
    return said;
  }

  private static Collection<String> items(String json) throws IOException {
    return members(json, JsonToken.START_ARRAY).values();
  }

  /** An object's values by name, or an array's by index: a string as its text, others as JSON. */
  private static Map<String, String> members(String json, JsonToken start) throws IOException {
    Map<String, String> members = new LinkedHashMap<>();
    try (JsonParser parser = JSON.createParser(json)) {
      if (parser.nextToken() != start) {
        throw new JsonParseException(parser, "Expected " + start);
      }
      while (!parser.nextValue().isStructEnd()) {
        String name =
            start == JsonToken.START_ARRAY ? String.valueOf(members.size()) : parser.currentName();
        members.put(name, parser.currentToken().isScalarValue() ? parser.getText() : copy(parser));
      }
    }
    return members;
  }

  private static String copy(JsonParser parser) throws IOException {
    StringWriter json = new StringWriter();
    try (JsonGenerator generator = JSON.createGenerator(json)) {
      generator.copyCurrentStructure(parser);
    }
    return json.toString();
  }
}
