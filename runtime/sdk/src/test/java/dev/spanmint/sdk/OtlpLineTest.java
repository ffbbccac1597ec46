package dev.spanmint.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.AttributeType;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.KeyValue;
import io.opentelemetry.api.common.Value;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Context;
import io.opentelemetry.exporter.logging.otlp.internal.traces.OtlpStdoutSpanExporter;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.trace.ReadableSpan;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.SpanLimits;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Our line against the one that OpenTelemetry's own writer gives. */
class OtlpLineTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final SpanContext REMOTE =
      SpanContext.createFromRemoteParent(
          "4bf92f3577b34da6a3ce929d0e0e4736",
          "00f067aa0ba902b7",
          TraceFlags.getSampled(),
          TraceState.builder().put("a", "1").put("b", "2").build());
  private static final Attributes EACH_TYPE =
      Attributes.builder()
          .put("text", "two\nlines, \"naïve\" 🙂")
          .put("flag", false)
          .put("whole", Long.MIN_VALUE)
          .put("zero", 0)
          .put("decimal", 4.1e-7)
          .put("unknown", Double.NaN)
          .put("texts", "a", "b")
          .put("flags", true, false)
          .put("wholes", 1L, 2L)
          .put("decimals", 0.5, Double.POSITIVE_INFINITY)
          .put("none", new String[0])
          .build();

  @ParameterizedTest
  @CsvSource({"INTERNAL, UNSET", "SERVER, OK", "CLIENT, ERROR", "PRODUCER, OK", "CONSUMER, OK"})
  void eachKindOfSpanAndTypeOfAttribute(SpanKind kind, StatusCode status) throws IOException {
    Span span =
        provider(SpanLimits.getDefault(), "shop")
            .tracerBuilder("library")
            .setInstrumentationVersion("2")
            .setSchemaUrl("https://example.com/scope")
            .build()
            .spanBuilder("chat")
            .setSpanKind(kind)
            .setParent(Context.root().with(Span.wrap(REMOTE)))
            .addLink(REMOTE, EACH_TYPE)
            .setAllAttributes(EACH_TYPE)
            .startSpan()
            .addEvent("retry", EACH_TYPE)
            .setStatus(status, "why");

    assertSame(ended(span));
  }

  @Test
  void whatTheLimitsDroppedIsCounted() throws IOException {
    SpanLimits limits =
        SpanLimits.builder()
            .setMaxNumberOfAttributes(1)
            .setMaxNumberOfEvents(1)
            .setMaxNumberOfLinks(1)
            .setMaxNumberOfAttributesPerEvent(2)
            .setMaxNumberOfAttributesPerLink(3)
            .build();
    Span span = provider(limits, "shop").get("library").spanBuilder("root").startSpan();
    for (int i = 0; i < 3; i++) {
      span.setAllAttributes(EACH_TYPE).addEvent("retry", EACH_TYPE).addLink(REMOTE, EACH_TYPE);
    }

    assertSame(ended(span));
  }

  /** Older versions have no such attributes, and write an empty text as no value. */
  @Test
  void structuredValuesAndEmptyTexts() throws IOException {
    assumeTrue(Stream.of(AttributeType.values()).anyMatch(type -> type.name().equals("VALUE")));
    Value<?> nested =
        Value.of(
            KeyValue.of("parts", Value.of(Value.of(""), Value.of(1L), Value.empty())),
            KeyValue.of("bytes", Value.of(new byte[] {1, 2, -3, 4})),
            KeyValue.of("nothing", Value.of(new KeyValue[0])));

    assertSame(ended(start("shop", "library").setAttribute(AttributeKey.valueKey("m"), nested)));
  }

  @Test
  void aBatchIsGroupedByResourceAndScope() throws IOException {
    SpanData first = ended(start("shop", "one"));
    SpanData otherResource = ended(start("bank", "one"));
    SpanData otherScope = ended(start("shop", "two"));

    JsonNode line = parse(OtlpLine.of(List.of(first, otherResource, otherScope, first)));

    assertThat(line.at("/resourceSpans")).hasSize(2);
    assertThat(line.at("/resourceSpans/1")).isEqualTo(theirs(otherResource).at("/resourceSpans/0"));
    assertThat(line.at("/resourceSpans/0/scopeSpans"))
        .containsExactly(
            theirs(first, first).at("/resourceSpans/0/scopeSpans/0"),
            theirs(otherScope).at("/resourceSpans/0/scopeSpans/0"));
  }

  private static void assertSame(SpanData span) throws IOException {
    assertThat(parse(OtlpLine.of(List.of(span)))).isEqualTo(theirs(span));
  }

  private static JsonNode theirs(SpanData... spans) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    OtlpStdoutSpanExporter.builder().setOutput(line).build().export(List.of(spans));
    return parse(line.toByteArray());
  }

  /** Neither the order of attributes nor an empty list of entities means anything. */
  private static JsonNode parse(byte[] line) throws IOException {
    JsonNode all = JSON.readTree(line);
    for (JsonNode resource : all.findValues("resource")) {
      if (resource.path("entityRefs").isEmpty()) {
        ((ObjectNode) resource).remove("entityRefs");
      }
    }
    for (JsonNode attributes : all.findValues("attributes")) {
      Map<String, JsonNode> byKey = new TreeMap<>();
      attributes.forEach(attribute -> byKey.put(attribute.path("key").asText(), attribute));
      ((ArrayNode) attributes).removeAll().addAll(byKey.values());
    }
    return all;
  }

  private static Span start(String service, String library) {
    return provider(SpanLimits.getDefault(), service).get(library).spanBuilder("s").startSpan();
  }

  private static SdkTracerProvider provider(SpanLimits limits, String service) {
    Attributes named = Attributes.builder().put("service.name", service).build();
    return SdkTracerProvider.builder()
        .setResource(Resource.create(named, "https://example.com/resource"))
        .setSpanLimits(limits)
        .addSpanProcessor(SpanmintSpanProcessor.create())
        .build();
  }

  private static SpanData ended(Span span) {
    span.end();
    return ((ReadableSpan) span).toSpanData();
  }
}
