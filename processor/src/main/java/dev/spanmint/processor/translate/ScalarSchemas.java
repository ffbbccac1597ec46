package dev.spanmint.processor.translate;

import dev.spanmint.processor.view.ValueView;
import java.util.Map;
import java.util.Optional;

/** The JSON Schemas of primitives and of the JDK's value types. */
final class ScalarSchemas {
  private ScalarSchemas() {}

  static Optional<Map<String, Object>> of(ValueView type) {
    return type.isBytes()
        ? Optional.of(Json.object("type", "string", "contentEncoding", "base64"))
        : ofClass(type.className());
  }

  private static Optional<Map<String, Object>> ofClass(String name) {
    return switch (name) {
      case "java.lang.Object" -> Optional.of(Json.object());
      case "java.lang.Boolean" -> typed("boolean");
      case "java.lang.Byte",
          "java.lang.Short",
          "java.lang.Integer",
          "java.lang.Long",
          "java.math.BigInteger",
          "java.util.OptionalInt",
          "java.util.OptionalLong",
          "kotlin.UByte",
          "kotlin.UShort",
          "kotlin.UInt",
          "kotlin.ULong" ->
          typed("integer");
      case "java.lang.Float",
          "java.lang.Double",
          "java.lang.Number",
          "java.math.BigDecimal",
          "java.util.OptionalDouble" ->
          typed("number");
      case "java.lang.String",
          "java.lang.CharSequence",
          "java.lang.Character",
          "java.io.File",
          "java.nio.file.Path",
          "java.util.Currency",
          "java.util.Locale",
          "kotlin.time.Duration" ->
          typed("string");
      case "java.util.UUID" -> formatted("uuid");
      case "java.net.URI", "java.net.URL" -> formatted("uri");
      case "java.time.Instant", "java.time.OffsetDateTime", "java.util.Date" ->
          formatted("date-time");
      case "java.time.LocalDate" -> formatted("date");
      case "java.time.Duration", "java.time.Period" -> formatted("duration");
      default ->
          name.startsWith("java.time.") && !isTimeEnum(name) ? typed("string") : Optional.empty();
    };
  }

  private static boolean isTimeEnum(String name) {
    return name.equals("java.time.DayOfWeek") || name.equals("java.time.Month");
  }

  private static Optional<Map<String, Object>> typed(String type) {
    return Optional.of(Json.object("type", type));
  }

  private static Optional<Map<String, Object>> formatted(String format) {
    return Optional.of(Json.object("type", "string", "format", format));
  }
}
