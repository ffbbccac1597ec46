package dev.spanmint.agentextension;

import static dev.spanmint.agentextension.Reflection.get;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes a reply of the AWS SDK as the JSON that it was parsed from. The Bedrock adapter's view of
 * it cannot serve here, where the SDK's classes are out of sight and the ledger takes only text.
 */
final class AwsJson {
  private static final JsonFactory JSON = new JsonFactory();

  private AwsJson() {}

  static String of(Object reply) throws ReflectiveOperationException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      write(json, reply);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(JsonGenerator json, @Nullable Object value)
      throws IOException, ReflectiveOperationException {
    if (value instanceof List<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(json, item);
      }
      json.writeEndArray();
    } else if (value instanceof Map<?, ?> members) {
      json.writeStartObject();
      for (Map.Entry<?, ?> member : members.entrySet()) {
        json.writeFieldName(String.valueOf(member.getKey()));
        write(json, member.getValue());
      }
      json.writeEndObject();
    } else if (value != null && value.getClass().getName().contains(".bedrockruntime.model.")) {
      writeFields(json, value);
    } else {
      json.writeObject(value instanceof Number || value instanceof String ? value : null);
    }
  }

  private static void writeFields(JsonGenerator json, Object model)
      throws IOException, ReflectiveOperationException {
    json.writeStartObject();
    for (Object field : (List<?>) requireNonNull(get(model, "sdkFields"))) {
      String name = String.valueOf(get(field, "locationName"));
      Object value =
          field.getClass().getMethod("getValueOrDefault", Object.class).invoke(field, model);
      if (value != null) {
        json.writeFieldName(name);
        write(json, value);
      }
    }
    json.writeEndObject();
  }
}
