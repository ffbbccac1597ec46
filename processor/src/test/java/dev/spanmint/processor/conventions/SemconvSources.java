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
import java.util.stream.Stream;

/** Writes the core's classes that repeat the registry. Spotless lays them out. */
final class SemconvSources {
  private static final Registry REGISTRY = Registry.get();
  private static final String NOTICE =
      """
      // Written from the registry by SemconvSourcesTest. To change it, see docs/conventions-data.md.
      """;
  private static final String HEAD = NOTICE + "package dev.spanmint.semconv;\n\n";

  private SemconvSources() {}

  /** Source text by its path below {@code dev/spanmint}, without the extension. */
  static Map<String, String> all() {
    return Map.of(
        "semconv/GenAiAttributes",
        keys("GenAiAttributes", "The GenAI, MCP and OpenAI attribute keys of every edition."),
        "semconv/CoreAttributes",
        keys("CoreAttributes", "The keys of the core conventions that GenAI and MCP signals use."),
        "semconv/SpanmintAttributes",
        keys("SpanmintAttributes", "Spanmint's own keys, for what the conventions do not cover."),
        "semconv/GenAiMetric",
        metrics(),
        "internal/content/ContentKeys",
        contentKeys(),
        "internal/span/OneSpanKeys",
        oneSpanKeys());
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
            + (ContentLists.CONTENT.contains(key.name())
                ? " Content: recorded only on request."
                : "")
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
        import java.util.Arrays;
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
            return Arrays.stream(buckets).boxed().toList();
          }

          private static final class Buckets {
        %s}
        }
        """
            .formatted(
                byName.values().stream().map(SemconvSources::metric).collect(joining(",\n\n")),
                Signal.metrics().stream()
                    .map(SemconvSources::buckets)
                    .filter(buckets -> !buckets.isEmpty())
                    .distinct()
                    .map(
                        buckets ->
                            "static final double[] %s = {%s};\n"
                                .formatted(nameOf(buckets), String.join(", ", buckets)))
                    .collect(joining()));
  }

  private static String metric(List<Signal> definitions) {
    Signal metric = definitions.get(0);
    List<String> editions =
        REGISTRY.editions().stream()
            .filter(edition -> definitions.stream().anyMatch(signal -> signal.isIn(edition)))
            .toList();
    List<String> buckets = buckets(metric);
    return "/** %s%s */\n%s(\"%s\", \"%s\", \"%1$s\"%s)"
        .formatted(
            metric.text("about"),
            onlyIn(editions),
            upperCase(metric.name()),
            metric.name(),
            metric.text("unit"),
            buckets.isEmpty() ? "" : ", Buckets." + nameOf(buckets));
  }

  private static List<String> buckets(Signal metric) {
    return metric.words("buckets").stream()
        .map(boundary -> new BigDecimal(boundary).toPlainString())
        .toList();
  }

  private static String nameOf(List<String> buckets) {
    return "UP_TO_" + upperCase(buckets.get(buckets.size() - 1));
  }

  private static String contentKeys() {
    return NOTICE
        + """
        package dev.spanmint.internal.content;

        /** The keys whose values are content, which obeys the capture setting however it is set. */
        public final class ContentKeys {
          private static final String[] FLATTENED_LISTS = {%s};

          private ContentKeys() {}

          public static boolean isContent(String key) {
            return isJson(key) || isText(key);
          }

          /** Tells whether the key holds content as plain text, rather than as JSON. */
          public static boolean isText(String key) {
            return switch (key) {
              case %s -> true;
              default -> isInFlattenedList(key);
            };
          }

          private static boolean isJson(String key) {
            return switch (key) {
              case %s -> true;
              default -> false;
            };
          }

          /** Recognises numbered keys, such as {@code gen_ai.prompt.0.content}. */
          private static boolean isInFlattenedList(String key) {
            for (String list : FLATTENED_LISTS) {
              int index = list.length();
              if (index < key.length() && Character.isDigit(key.charAt(index)) && key.startsWith(list)) {
                return true;
              }
            }
            return false;
          }
        }
        """
            .formatted(
                literals(ContentLists.FLATTENED.stream().map(list -> list + ".")),
                literals(ContentLists.keys().filter(key -> !ContentLists.isJson(key))),
                literals(ContentLists.keys().filter(ContentLists::isJson)));
  }

  private static String oneSpanKeys() {
    Stanza rule = ContentLists.stanza("of-one-span");
    return NOTICE
        + """
        package dev.spanmint.internal.span;

        /** The keys that describe one span alone, so that the spans below cannot inherit them. */
        final class OneSpanKeys {
          private OneSpanKeys() {}

          static boolean contains(String key) {
            return switch (key) {
              case %s -> false;
              case %s -> true;
              default -> %s;
            };
          }
        }
        """
            .formatted(
                literals(rule.words("except").stream()),
                literals(rule.words("keys").stream()),
                rule.words("prefixes").stream()
                    .map("key.startsWith(\"%s\")"::formatted)
                    .collect(joining(" || ")));
  }

  private static String literals(Stream<String> texts) {
    return texts.collect(joining("\", \"", "\"", "\""));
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
