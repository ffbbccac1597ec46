package dev.spanmint.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Steps through JSON, and reads OTLP's attributes as plain values. */
final class Json {
  static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  private static final long LARGEST_IN_JAVASCRIPT = 1L << 53;
  private static final int MAX_TEXT_LENGTH = 1_000_000;

  interface Element {
    void read() throws IOException;
  }

  interface Field {
    void read(String name) throws IOException;
  }

  private Json() {}

  /** Reads an object, which null may stand for. A field that the reader leaves is skipped. */
  static void fields(JsonParser json, Field field) throws IOException {
    if (opens(json, JsonToken.START_OBJECT)) {
      for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
        if (json.nextToken() != JsonToken.VALUE_NULL) {
          field.read(name);
          json.skipChildren();
        }
      }
    }
  }

  static void elements(JsonParser json, Element element) throws IOException {
    if (opens(json, JsonToken.START_ARRAY)) {
      while (json.nextToken() != JsonToken.END_ARRAY) {
        element.read();
      }
    }
  }

  private static boolean opens(JsonParser json, JsonToken start) throws IOException {
    if (!json.hasToken(start) && !json.hasToken(JsonToken.VALUE_NULL)) {
      throw new JsonParseException(json, "Expected " + start.asString());
    }
    return json.hasToken(start);
  }

  /** Reads a 64-bit number, which OTLP may write as text. */
  static long integer(JsonParser json) throws IOException {
    try {
      return json.currentToken().isNumeric() ? json.getLongValue() : Long.parseLong(json.getText());
    } catch (NumberFormatException notANumber) {
      throw new JsonParseException(json, "Expected a whole number", notANumber);
    }
  }

  static void attributes(JsonParser json, Map<String, Object> into) throws IOException {
    Pair pair = new Pair();
    elements(
        json,
        () -> {
          pair.key = "";
          pair.value = null;
          fields(json, name -> pair.read(json, name));
          if (pair.value != null) {
            into.put(pair.key, pair.value);
          }
        });
  }

  static @Nullable Object anyValue(JsonParser json) throws IOException {
    Pair pair = new Pair();
    pair.read(json, "value");
    return pair.value;
  }

  private static final class Pair {
    String key = "";
    @Nullable Object value;

    void read(JsonParser json, String name) throws IOException {
      if (name.equals("key")) {
        key = json.getText();
      } else if (name.equals("value")) {
        fields(json, type -> value = typed(json, type));
      }
    }
  }

  private static @Nullable Object typed(JsonParser json, String type) throws IOException {
    return switch (type) {
      case "stringValue", "bytesValue" -> json.getText();
      case "boolValue" -> json.getValueAsBoolean();
      case "intValue" -> integer(json);
      case "doubleValue" -> json.getValueAsDouble(Double.NaN);
      case "arrayValue" -> {
        List<@Nullable Object> items = new ArrayList<>();
        fields(json, values -> elements(json, () -> items.add(anyValue(json))));
        yield items;
      }
      case "kvlistValue" -> {
        Map<String, Object> members = new LinkedHashMap<>();
        fields(json, values -> attributes(json, members));
        yield members;
      }
      default -> null;
    };
  }

  static void write(JsonGenerator json, @Nullable Object value) throws IOException {
    if (value instanceof Map<?, ?> members) {
      json.writeStartObject();
      for (Map.Entry<?, ?> member : members.entrySet()) {
        json.writeFieldName(String.valueOf(member.getKey()));
        write(json, member.getValue());
      }
      json.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(json, item);
      }
      json.writeEndArray();
    } else if (value instanceof Raw raw) {
      json.writeRawValue(raw.json());
    } else if (value instanceof String text && text.length() > MAX_TEXT_LENGTH) {
      json.writeString(text.substring(0, MAX_TEXT_LENGTH) + "...");
    } else if (value instanceof Long number && Math.abs((double) number) >= LARGEST_IN_JAVASCRIPT) {
      json.writeString(number.toString());
    } else {
      json.writeObject(value);
    }
  }

  /** A value that is JSON already. */
  record Raw(String json) {}
}
