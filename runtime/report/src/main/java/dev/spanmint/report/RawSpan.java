package dev.spanmint.report;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A span, a span's event or a log record as the file has it. OTLP gives them like fields. */
final class RawSpan {
  String trace = "";
  long id;
  long parent;
  String name = "";
  long start;
  long end;
  boolean failed;
  String statusMessage = "";
  final Map<String, Object> attributes = new LinkedHashMap<>();
  final List<RawSpan> events = new ArrayList<>();

  static RawSpan read(JsonParser json) throws IOException {
    RawSpan span = new RawSpan();
    Json.fields(json, field -> span.readField(json, field));
    return span;
  }

  private void readField(JsonParser json, String field) throws IOException {
    switch (field) {
      case "traceId" -> trace = hex(json, 32);
      case "spanId" -> id = HexFormat.fromHexDigitsToLong(hex(json, 16));
      case "parentSpanId" -> parent = HexFormat.fromHexDigitsToLong(hex(json, 16));
      case "name", "eventName" -> name = json.getText();
      case "startTimeUnixNano", "timeUnixNano" -> start = Json.integer(json);
      case "endTimeUnixNano", "observedTimeUnixNano" -> end = Json.integer(json);
      case "attributes" -> Json.attributes(json, attributes);
      case "events" -> Json.elements(json, () -> events.add(read(json)));
      case "status" -> Json.fields(json, part -> readStatus(part, json.getText()));
      case "body" -> {
        Object body = Json.anyValue(json);
        if (body != null) {
          attributes.put("body", body);
        }
      }
      default -> {}
    }
  }

  private void readStatus(String part, String value) {
    if (part.equals("code")) {
      failed = value.equals("2") || value.equals("STATUS_CODE_ERROR");
    } else if (part.equals("message")) {
      statusMessage = value;
    }
  }

  /** OTLP asks for hex, but Protobuf's own JSON printer writes Base64. */
  private static String hex(JsonParser json, int digits) throws IOException {
    String id = json.getText();
    String hex = id.endsWith("=") ? HexFormat.of().formatHex(json.getBinaryValue()) : id;
    if (hex.length() > digits || !hex.chars().allMatch(HexFormat::isHexDigit)) {
      throw new JsonParseException(json, "Expected an id of " + digits + " hex digits");
    }
    return hex.toLowerCase(Locale.ROOT);
  }

  /** Returns the first of these keys' values. Micrometer writes "none" where it has none. */
  @Nullable String text(String... keys) {
    for (String key : keys) {
      Object value = attributes.get(key);
      if (value != null && !value.equals("") && !value.equals("none")) {
        return value.toString();
      }
    }
    return null;
  }

  /** Returns -1 if it is unknown. Micrometer writes counts as text, and an unknown one as 0. */
  long count(String... keys) {
    for (String key : keys) {
      Object value = attributes.get(key);
      if (value instanceof Number number && number.doubleValue() >= 0) {
        return number.longValue();
      } else if (value instanceof String text && text.matches("[1-9][0-9]{0,17}")) {
        return Long.parseLong(text);
      }
    }
    return -1;
  }

  /** Returns NaN if it is unknown. */
  double dollars(String key) {
    double dollars = attributes.get(key) instanceof Number number ? number.doubleValue() : -1;
    return dollars >= 0 && Double.isFinite(dollars) ? dollars : Double.NaN;
  }

  boolean isSet(String key) {
    return "true".equals(text(key));
  }
}
