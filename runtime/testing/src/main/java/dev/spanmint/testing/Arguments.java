package dev.spanmint.testing;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compares captured arguments with expected ones as JSON values, so that 2 equals 2L and 2.0. */
final class Arguments {
  private static final JsonFactory JSON = new JsonFactory();

  private Arguments() {}

  static boolean include(String json, Map<String, ?> expected) {
    try (JsonParser parser = JSON.createParser(json)) {
      return parser.nextToken() == JsonToken.START_OBJECT
          && readObject(parser).entrySet().containsAll(plainObject(expected).entrySet());
    } catch (IOException notJson) {
      return false;
    }
  }

  private static Map<String, @Nullable Object> readObject(JsonParser parser) throws IOException {
    Map<String, @Nullable Object> members = new HashMap<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      parser.nextToken();
      members.put(name, read(parser));
    }
    return members;
  }

  private static @Nullable Object read(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> readObject(parser);
      case START_ARRAY -> {
        List<@Nullable Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(read(parser));
        }
        yield items;
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getDecimalValue().stripTrailingZeros();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_NULL -> null;
      default -> parser.getText();
    };
  }

  private static Map<String, @Nullable Object> plainObject(Map<?, ?> map) {
    Map<String, @Nullable Object> members = new HashMap<>();
    map.forEach((name, value) -> members.put(String.valueOf(name), plain(value)));
    return members;
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value == null || value instanceof Boolean) {
      return value;
    } else if (value instanceof Number) {
      return new BigDecimal(value.toString()).stripTrailingZeros();
    } else if (value instanceof Map<?, ?> map) {
      return plainObject(map);
    } else if (value instanceof Collection<?> items) {
      return items.stream().map(Arguments::plain).toList();
    }
    return value instanceof Enum<?> constant ? constant.name() : value.toString();
  }
}
