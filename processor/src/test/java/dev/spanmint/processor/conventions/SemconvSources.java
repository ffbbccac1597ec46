package dev.spanmint.processor.conventions;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes the classes of {@code dev.spanmint.semconv} from the registry. Spotless lays them out. */
final class SemconvSources {
  private static final Registry REGISTRY = Registry.get();
  private static final String HEAD =
      """
      // Written from the registry by SemconvSourcesTest. To change it, see docs/conventions-data.md.
      package dev.spanmint.semconv;

      """;

  private SemconvSources() {}

  /** Source text by simple class name. */
  static Map<String, String> all() {
    return Map.of(
        "GenAiAttributes",
        keys("GenAiAttributes", "The GenAI, MCP and OpenAI attribute keys of every edition."),
        "CoreAttributes",
        keys("CoreAttributes", "The keys of the core conventions that GenAI and MCP signals use."),
        "SpanmintAttributes",
        keys("SpanmintAttributes", "Spanmint's own keys, for what the conventions do not cover."),
        "GenAiMetric",
        metrics());
  }

  private static String keys(String holder, String summary) {
    List<Key> keys = REGISTRY.keys().stream().filter(key -> key.holder().equals(holder)).toList();
    boolean hasLists = keys.stream().anyMatch(key -> key.type().javaType().startsWith("List"));
    return HEAD
        + keys.stream()
            .map(key -> key.type().factory())
            .distinct()
            .sorted()
            .map("import static io.opentelemetry.api.common.AttributeKey.%s;\n"::formatted)
            .collect(joining())
        + """

        import io.opentelemetry.api.common.AttributeKey;
        %s
        /** %s */
        public final class %s {
        %s
          private %3$s() {}
        %s}
        """
            .formatted(
                hasLists ? "import java.util.List;\n" : "",
                summary,
                holder,
                keys.stream().map(SemconvSources::constant).collect(joining()),
                keys.stream().map(SemconvSources::values).collect(joining()));
  }

  private static String constant(Key key) {
    String notes =
        (key.type() == KeyType.VALUE ? " The value is JSON text." : "")
            + (REGISTRY.isContent(key.name()) ? " Content: recorded only on request." : "")
            + onlyIn(key.typeByEdition().keySet());
    return """

      /** %s */
      public static final AttributeKey<%s> %s = %s("%s");
    """
        .formatted(
            key.description() + notes,
            key.type().javaType(),
            key.constantName(),
            key.type().factory(),
            key.name());
  }

  private static String values(Key key) {
    List<String> values = REGISTRY.values(key.name());
    if (values.isEmpty()) {
      return "";
    }
    String className =
        Arrays.stream(key.constantName().split("_"))
            .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
            .collect(joining("", "", "Values"));
    return """

      /** The well-known values of {@link #%s}. */
      public static final class %s {
    %s
        private %2$s() {}
      }
    """
        .formatted(
            key.constantName(),
            className,
            values.stream()
                .map(v -> "public static final String %s = \"%s\";\n".formatted(upperCase(v), v))
                .collect(joining()));
  }

  private static String metrics() {
    Map<String, List<Signal>> byName =
        Signal.metrics().stream().collect(groupingBy(Signal::name, LinkedHashMap::new, toList()));
    return HEAD
        + """
        import java.util.ArrayList;
        import java.util.Collections;
        import java.util.List;

        /** The client-side GenAI and MCP metrics of every edition, and Spanmint's own. */
        public enum GenAiMetric {
        %s;

          private final String metricName;
          private final String unit;
          private final String description;

          @SuppressWarnings("ImmutableEnumChecker") // Never changed, and never handed out.
          private final double[] buckets;

          GenAiMetric(String metricName, String unit, String description, double... buckets) {
            this.metricName = metricName;
            this.unit = unit;
            this.description = description;
            this.buckets = buckets;
          }

          /** The instrument's name. */
          public String metricName() {
            return metricName;
          }

          /** The instrument's unit. */
          public String unit() {
            return unit;
          }

          /** The instrument's description. */
          public String description() {
            return description;
          }

          /** A histogram's advised bucket boundaries. Empty for a counter. */
          public List<Double> buckets() {
            List<Double> boundaries = new ArrayList<>(buckets.length);
            for (double boundary : buckets) {
              boundaries.add(boundary);
            }
            return Collections.unmodifiableList(boundaries);
          }
        }
        """
            .formatted(
                byName.values().stream().map(SemconvSources::metric).collect(joining(",\n\n")));
  }

  private static String metric(List<Signal> definitions) {
    Signal metric = definitions.get(0);
    List<String> editions =
        REGISTRY.editions().stream()
            .filter(edition -> definitions.stream().anyMatch(signal -> signal.isIn(edition)))
            .toList();
    String buckets =
        metric.words("buckets").stream()
            .map(boundary -> new BigDecimal(boundary).toPlainString())
            .collect(joining(", "));
    return "/** %s%s */\n%s(\"%s\", \"%s\", \"%1$s\"%s)"
        .formatted(
            metric.text("about"),
            onlyIn(editions),
            upperCase(metric.name()),
            metric.name(),
            metric.text("unit"),
            buckets.isEmpty() ? "" : ", new double[] {" + buckets + "}");
  }

  private static String onlyIn(Collection<String> editions) {
    return editions.containsAll(REGISTRY.editions())
        ? ""
        : " Only in edition " + String.join(", ", editions) + ".";
  }

  private static String upperCase(String name) {
    return name.replaceAll("(?<=[a-z])(?=[A-Z])|[./]", "_").toUpperCase(Locale.ROOT);
  }
}
