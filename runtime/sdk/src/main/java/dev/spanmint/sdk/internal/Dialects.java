package dev.spanmint.sdk.internal;

import dev.spanmint.spi.extension.SpanDialect;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** The dialects that the span processor reads: ours, and any that {@code ServiceLoader} finds. */
public final class Dialects {
  private Dialects() {}

  public static List<SpanDialect> all() {
    return Stream.concat(
            Stream.of(new SpringAiDialect(), new AnthropicDialect(), new AdkDialect()),
            ServiceLoader.load(SpanDialect.class).stream().map(ServiceLoader.Provider::get))
        .toList();
  }

  /** Reads a count given as a number or as digits. Any other value gives an unknown count. */
  static long count(Map<String, Object> attributes, String key, long ifAbsent) {
    String digits = String.valueOf(attributes.getOrDefault(key, ifAbsent)).strip();
    return digits.matches("\\d{1,18}") ? Long.parseLong(digits) : -1;
  }
}
