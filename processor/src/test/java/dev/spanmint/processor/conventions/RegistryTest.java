package dev.spanmint.processor.conventions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.semconv.GenAiAttributes;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.semconv.incubating.GenAiIncubatingAttributes;
import io.opentelemetry.semconv.incubating.GenAiIncubatingMetrics;
import io.opentelemetry.semconv.incubating.McpIncubatingAttributes;
import io.opentelemetry.semconv.incubating.McpIncubatingMetrics;
import io.opentelemetry.semconv.incubating.OpenaiIncubatingAttributes;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares the registry with itself, and with {@code opentelemetry-semconv-incubating}. */
@SuppressWarnings("deprecation") // Upstream deprecated its GenAI constants when they moved.
class RegistryTest {
  /** The edition that upstream's artifact still carries. */
  private static final String EDITION = "1.41";

  private static final List<Class<?>> HOLDERS =
      List.of(
          GenAiIncubatingAttributes.class,
          McpIncubatingAttributes.class,
          OpenaiIncubatingAttributes.class);

  private final Registry registry = Registry.get();

  @Test
  void editionHasUpstreamsKeysAndTypes() {
    Map<String, KeyType> upstream = Upstream.keys();
    upstream.keySet().removeIf(name -> !name.matches("(gen_ai|mcp|openai)\\..*"));
    assertThat(upstream).containsKeys(registry.retired().keySet().toArray(String[]::new));
    upstream.keySet().removeAll(registry.retired().keySet());
    Map<String, KeyType> ours = new HashMap<>();
    for (Key key : registry.keys()) {
      KeyType type = key.typeByEdition().get(EDITION);
      // Upstream writes no constant for a structured value.
      if (key.holder().equals("GenAiAttributes") && type != null && type != KeyType.VALUE) {
        ours.put(key.name(), type);
      }
    }
    upstream.values().removeIf(KeyType.VALUE::equals);

    assertThat(ours).containsExactlyInAnyOrderEntriesOf(upstream);
  }

  @Test
  void borrowedCoreKeysHaveUpstreamsTypes() {
    assertThat(registry.keys())
        .filteredOn(key -> key.holder().equals("CoreAttributes"))
        .isNotEmpty()
        .allSatisfy(key -> assertThat(CoreKeys.get().type(key.name())).contains(key.type()));
  }

  @Test
  void constantsHaveUpstreamsNamesAndNoneIsDeprecated() throws NoSuchFieldException {
    for (Class<?> holder : HOLDERS) {
      for (Field theirs : holder.getFields()) {
        AttributeKey<?> key = (AttributeKey<?>) Upstream.valueOf(theirs);
        if (!registry.retired().containsKey(key.getKey())) {
          Field ours = GenAiAttributes.class.getField(theirs.getName());
          assertThat(((AttributeKey<?>) Upstream.valueOf(ours)).getKey()).isEqualTo(key.getKey());
          assertThat(ours.getAnnotation(Deprecated.class)).isNull();
        }
      }
    }
  }

  @Test
  void editionHasUpstreamsValues() {
    Map<String, List<String>> upstream = new HashMap<>();
    for (Class<?> holder : HOLDERS) {
      for (Class<?> values : holder.getClasses()) {
        String key = values.getSimpleName().replace("IncubatingValues", "");
        upstream.put(
            key.toLowerCase(Locale.ROOT),
            Upstream.constants(values, String.class).distinct().toList());
      }
    }

    assertThat(registry.keys())
        .filteredOn(key -> upstream.containsKey(key.name().replaceAll("[._]", "")))
        .hasSizeGreaterThan(5)
        .allSatisfy(
            key ->
                assertThat(registry.values(key.name(), EDITION))
                    .as(key.name())
                    .containsExactlyInAnyOrderElementsOf(
                        upstream.get(key.name().replaceAll("[._]", ""))));
  }

  @Test
  void editionHasUpstreamsMetricsAndUnits() throws NoSuchFieldException {
    Map<String, Object> upstream = new HashMap<>();
    for (Class<?> holder : List.of(GenAiIncubatingMetrics.class, McpIncubatingMetrics.class)) {
      for (Field name : holder.getFields()) {
        if (name.getName().endsWith("_NAME")) {
          Field unit = holder.getField(name.getName().replaceFirst("NAME$", "UNIT"));
          upstream.put((String) Upstream.valueOf(name), Upstream.valueOf(unit));
        }
      }
    }
    // These are for model servers.
    upstream.keySet().removeIf(name -> name.startsWith("gen_ai.server."));
    Map<String, Object> ours = new HashMap<>();
    for (Signal metric : Signal.metrics()) {
      if (metric.editions().contains(EDITION) && !metric.name().startsWith("spanmint.")) {
        ours.put(metric.name(), metric.text("unit"));
      }
    }

    assertThat(ours).containsExactlyInAnyOrderEntriesOf(upstream);
  }

  @Test
  void signalsUseOnlyKeysOfTheirEdition() {
    List<String> strangers = new ArrayList<>();
    for (Signal signal :
        Stream.of(Signal.spans(), Signal.metrics(), Signal.events())
            .flatMap(List::stream)
            .toList()) {
      Stream.of("required", "allowed", "sampling")
          .flatMap(label -> signal.words(label).stream())
          .filter(
              name ->
                  registry
                      .key(name)
                      .filter(key -> key.typeByEdition().keySet().containsAll(signal.editions()))
                      .isEmpty())
          .forEach(name -> strangers.add(signal + ": " + name));
    }

    assertThat(strangers).isEmpty();
  }

  @Test
  void everyReplacementIsAKey() {
    assertThat(registry.keys().stream().map(Key::name))
        .containsAll(registry.retired().values())
        .containsAll(registry.adHocNames().values());
  }
}
