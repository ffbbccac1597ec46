package dev.spanmint.conformance;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_NAME;
import static dev.spanmint.semconv.GenAiAttributes.MCP_METHOD_NAME;
import static io.opentelemetry.api.common.AttributeKey.stringKey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.Conventions;
import dev.spanmint.processor.conventions.Key;
import dev.spanmint.processor.conventions.KeyType;
import dev.spanmint.processor.conventions.Registry;
import dev.spanmint.processor.conventions.Signal;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.sdk.logs.data.LogRecordData;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.metrics.data.PointData;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds what the runtime emits to the registry's spans, metrics and events, in each edition. */
@ParameterizedClass
@CsvSource({"V1_41, 1.41", "GENAI_0_1, 0.1"})
class ConformanceTest {
  /** What Spanmint adds to any span or event: its own keys, and the ids of the turn. */
  private static final String ADDITIONS = "spanmint\\..*|user\\.id|gen_ai\\.conversation\\.id";

  /** Spanmint has no span for these. */
  private static final String NOT_IN_THE_DSL =
      "invoke_remote_agent|gen_ai\\.client\\.(invoke_agent|fetch_response)\\..*";

  private final String edition;
  private final Emitted emitted;
  private final Set<String> faults = new TreeSet<>();
  private final Set<String> seen = new HashSet<>();

  ConformanceTest(Conventions conventions, String edition) {
    this.edition = edition;
    this.emitted = new Emitted(conventions);
  }

  @AfterEach
  void nothingWasAmiss() {
    assertThat(faults).isEmpty();
  }

  @Test
  void spans() {
    Set<String> ownSpans = new HashSet<>();
    for (SpanData span : emitted.spans) {
      String operation = span.getAttributes().get(GEN_AI_OPERATION_NAME);
      Optional<Signal> signal =
          span.getAttributes().get(MCP_METHOD_NAME) != null
              ? find(Signal.spans(), s -> s.name().equalsIgnoreCase("mcp_" + span.getKind()))
              : find(Signal.spans(), s -> s.words("operations").contains(operation));
      if (signal.isPresent()) {
        checkSpan(span, signal.get());
      } else {
        ownSpans.add(span.getName());
        checkTypes(span.getName(), span.getAttributes(), edition, List.of());
      }
    }

    assertThat(ownSpans).containsExactlyInAnyOrder("flow.node router", "guardrail pii", "rerank");
    assertAllSeen(Signal.spans());
  }

  @Test
  void metrics() {
    for (MetricData metric : emitted.metrics) {
      Signal signal = named(Signal.metrics(), metric.getName());
      expect(signal, "unit", metric.getUnit(), signal.text("unit"));
      expect(
          signal,
          "histogram",
          !metric.getHistogramData().getPoints().isEmpty(),
          !signal.buckets().isEmpty());
      metric
          .getHistogramData()
          .getPoints()
          .forEach(point -> expect(signal, "buckets", point.getBoundaries(), signal.buckets()));
      for (PointData point : metric.getData().getPoints()) {
        List<String> required = new ArrayList<>(signal.words("required"));
        if ("execute_tool".equals(point.getAttributes().get(GEN_AI_OPERATION_NAME))) {
          required.remove("gen_ai.provider.name"); // A tool has none.
        }
        checkAttributes(signal, point.getAttributes(), required, key -> false);
      }
    }

    assertAllSeen(Signal.metrics());
  }

  @Test
  void events() {
    for (LogRecordData event : emitted.events) {
      if (event.getEventName().equals("exception")) {
        continue; // The core conventions' event, for spans that GenAI gives none.
      }
      Signal signal = named(Signal.events(), event.getEventName());
      if (!signal.text("severity").isEmpty()) {
        expect(signal, "severity", event.getSeverity().name(), signal.text("severity"));
      }
      checkAttributes(
          signal, event.getAttributes(), signal.words("required"), key -> key.matches(ADDITIONS));
    }

    assertAllSeen(Signal.events());
  }

  private void checkSpan(SpanData span, Signal signal) {
    Attributes attributes = span.getAttributes();
    String name =
        Pattern.compile("\\{(.*?)}")
            .matcher(signal.text("name"))
            .replaceAll(key -> namePart(attributes, key.group(1)))
            .strip();
    expect(signal, "name", span.getName(), name);
    expect(signal, "kind", span.getKind().name(), signal.text("kind"));
    checkAttributes(signal, attributes, signal.words("required"), key -> key.matches(ADDITIONS));
    attributes.forEach(
        (key, value) -> {
          if (signal.words("sampling").contains(key.getKey())) {
            expect(signal, key + " at the start", emitted.atStart(span).get(key), value);
          }
        });
  }

  private static String namePart(Attributes attributes, String key) {
    if (!key.equals("target")) {
      return String.valueOf(attributes.get(stringKey(key)));
    }
    return Stream.of(GEN_AI_TOOL_NAME, GEN_AI_PROMPT_NAME)
        .map(attributes::get)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse("");
  }

  private void checkAttributes(
      Signal signal, Attributes attributes, List<String> required, Predicate<String> added) {
    List<String> keys = attributes.asMap().keySet().stream().map(AttributeKey::getKey).toList();
    required.stream()
        .filter(key -> !keys.contains(key))
        .forEach(key -> faults.add(signal + " lacks " + key));
    List<String> allowed = new ArrayList<>(required);
    allowed.addAll(signal.words("allowed"));
    allowed.addAll(signal.words("borrowed"));
    keys.stream()
        .filter(key -> !allowed.contains(key) && !added.test(key))
        .forEach(key -> faults.add(signal + " has " + key));
    // A borrowed signal keeps the keys of the edition that lent it.
    String source = signal.editions().contains(edition) ? edition : signal.editions().get(0);
    checkTypes(signal.toString(), attributes, source, signal.words("borrowed"));
  }

  private void checkTypes(
      String owner, Attributes attributes, String source, List<String> borrowed) {
    for (AttributeKey<?> key : attributes.asMap().keySet()) {
      Map<String, KeyType> types =
          Registry.get().key(key.getKey()).map(Key::typeByEdition).orElse(Map.of());
      KeyType type =
          types.getOrDefault(source, borrowed.contains(key.getKey()) ? types.get("0.1") : null);
      // 1.41 wants structured values on events, and takes JSON text on spans.
      boolean asText = type == KeyType.VALUE && edition.equals("1.41") && owner.startsWith("span");
      KeyType expected = asText ? KeyType.STRING : type;
      expect(owner, "type of " + key, KeyType.valueOf(key.getType().name()), expected);
    }
  }

  private void expect(Object owner, String what, Object actual, Object expected) {
    if (expected == null || !expected.equals(actual)) {
      faults.add("%s: %s is %s, not %s".formatted(owner, what, actual, expected));
    }
  }

  private Signal named(List<Signal> signals, String name) {
    return find(signals, signal -> signal.name().equals(name))
        .orElseThrow(() -> new AssertionError(edition + " has no " + name));
  }

  private Optional<Signal> find(List<Signal> signals, Predicate<Signal> wanted) {
    Optional<Signal> found =
        signals.stream().filter(signal -> signal.isIn(edition)).filter(wanted).findFirst();
    found.ifPresent(signal -> seen.add(signal.name()));
    return found;
  }

  private void assertAllSeen(List<Signal> signals) {
    assertThat(seen)
        .containsExactlyInAnyOrderElementsOf(
            signals.stream()
                .filter(signal -> signal.isIn(edition))
                .map(Signal::name)
                .filter(name -> !name.matches(NOT_IN_THE_DSL))
                .toList());
  }
}
