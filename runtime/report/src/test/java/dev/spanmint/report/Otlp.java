package dev.spanmint.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** Writes OTLP JSON as the Collector does, for spans that no SDK would give. */
final class Otlp {
  private Otlp() {}

  static String line(String... spans) {
    return "{\"resourceSpans\":[{\"resource\":{\"attributes\":[]},\"scopeSpans\":[{\"scope\":"
        + "{\"name\":\"library\"},\"spans\":["
        + String.join(",", spans)
        + "]}]}]}\n";
  }

  /** A span that starts at the second of its trace's number, and lasts some milliseconds. */
  static String span(
      long trace, long id, long parent, long millis, String operation, Object... pairs) {
    List<String> attributes =
        new ArrayList<>(List.of(attribute("gen_ai.operation.name", operation)));
    for (int i = 0; i < pairs.length; i += 2) {
      attributes.add(attribute(pairs[i].toString(), pairs[i + 1]));
    }
    long start = (1_790_000_000L + trace) * 1_000_000_000;
    HexFormat hex = HexFormat.of();
    return "{\"traceId\":\""
        + hex.toHexDigits(0L)
        + hex.toHexDigits(trace)
        + "\",\"spanId\":\""
        + hex.toHexDigits(id)
        + "\",\"parentSpanId\":\""
        + (parent == 0 ? "" : hex.toHexDigits(parent))
        + "\",\"name\":\""
        + operation
        + "\",\"startTimeUnixNano\":\""
        + start
        + "\",\"endTimeUnixNano\":\""
        + (start + millis * 1_000_000)
        + "\",\"attributes\":["
        + String.join(",", attributes)
        + "],\"status\":{"
        + (Arrays.asList(pairs).contains("error.type") ? "\"code\":2" : "")
        + "}}";
  }

  /** A call of 1,000 tokens in and 100 out. */
  static String chat(long trace, long id, long parent, double cost, Object... pairs) {
    Stream<Object> usage =
        Stream.of(
            "gen_ai.request.model",
            "m",
            "gen_ai.usage.input_tokens",
            1000,
            "gen_ai.usage.output_tokens",
            100,
            "spanmint.cost_usd",
            cost);
    return span(trace, id, parent, 5, "chat", Stream.concat(usage, Stream.of(pairs)).toArray());
  }

  private static String attribute(String key, Object value) {
    String typed =
        value instanceof Integer
            ? "\"intValue\":\"" + value + "\""
            : value instanceof Double
                ? "\"doubleValue\":" + value
                : "\"stringValue\":\"" + value + "\"";
    return "{\"key\":\"" + key + "\",\"value\":{" + typed + "}}";
  }
}
