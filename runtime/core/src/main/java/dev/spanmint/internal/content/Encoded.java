package dev.spanmint.internal.content;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.opentelemetry.api.common.KeyValue;
import io.opentelemetry.api.common.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Content that is ready to record.
 *
 * @param truncated whether some of the content is missing from {@code text}
 */
public record Encoded(String text, boolean truncated) {
  private static final Value<?> NULL = nullValue();

  /** A JSON result as OpenTelemetry's structured value. */
  public Value<?> structured() {
    try (JsonParser parser = JsonText.FACTORY.createParser(text)) {
      parser.nextToken();
      return read(parser);
    } catch (IOException e) {
      throw new IllegalStateException("Only JSON has a structured form", e);
    }
  }

  private static Value<?> read(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        List<KeyValue> members = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
          String name = parser.currentName();
          parser.nextToken();
          members.add(KeyValue.of(name, read(parser)));
        }
        yield Value.of(members.toArray(new KeyValue[0]));
      }
      case START_ARRAY -> {
        List<Value<?>> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(read(parser));
        }
        yield Value.of(items);
      }
      case VALUE_NUMBER_INT ->
          parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? Value.of(parser.getText())
              : Value.of(parser.getLongValue());
      case VALUE_NUMBER_FLOAT -> Value.of(parser.getDoubleValue());
      case VALUE_TRUE, VALUE_FALSE -> Value.of(parser.getBooleanValue());
      case VALUE_NULL -> NULL;
      default -> Value.of(parser.getText());
    };
  }

  private static Value<?> nullValue() {
    try {
      return Value.empty();
    } catch (NoSuchMethodError olderApi) {
      return Value.of("null");
    }
  }
}
