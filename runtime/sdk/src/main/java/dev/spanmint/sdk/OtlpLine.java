package dev.spanmint.sdk;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.KeyValue;
import io.opentelemetry.api.common.Value;
import io.opentelemetry.api.common.ValueType;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.sdk.common.InstrumentationScopeInfo;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.trace.data.EventData;
import io.opentelemetry.sdk.trace.data.LinkData;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.data.StatusData;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes spans as a line of OTLP JSON. OpenTelemetry's public exporter of it writes only to a
 * logger, and the one behind that is internal, so it may change in any version.
 */
final class OtlpLine {
  private static final JsonFactory JSON = new JsonFactory();

  // The bits of "flags" above the trace's own.
  private static final int KNOWS_IF_REMOTE = 0x100;
  private static final int IS_REMOTE = 0x200;

  private interface Members<T> {
    void write(T item) throws IOException;
  }

  private final JsonGenerator json;

  private OtlpLine(JsonGenerator json) {
    this.json = json;
  }

  /** Returns the line in UTF-8, with its line feed. */
  static byte[] of(Collection<SpanData> spans) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = JSON.createGenerator(bytes)) {
      OtlpLine line = new OtlpLine(json);
      json.writeStartObject();
      line.objects("resourceSpans", grouped(spans, SpanData::getResource), line::resource);
      json.writeEndObject();
      json.writeRaw('\n');
    }
    return bytes.toByteArray();
  }

  private static Collection<List<SpanData>> grouped(
      Collection<SpanData> spans, Function<SpanData, Object> key) {
    return spans.stream().collect(groupingBy(key, LinkedHashMap::new, toList())).values();
  }

  private void resource(List<SpanData> spans) throws IOException {
    Resource resource = spans.get(0).getResource();
    json.writeObjectFieldStart("resource");
    attributes(resource.getAttributes());
    json.writeEndObject();
    objects("scopeSpans", grouped(spans, SpanData::getInstrumentationScopeInfo), this::scope);
    text("schemaUrl", resource.getSchemaUrl());
  }

  private void scope(List<SpanData> spans) throws IOException {
    InstrumentationScopeInfo scope = spans.get(0).getInstrumentationScopeInfo();
    json.writeObjectFieldStart("scope");
    text("name", scope.getName());
    text("version", scope.getVersion());
    attributes(scope.getAttributes());
    json.writeEndObject();
    objects("spans", spans, this::span);
    text("schemaUrl", scope.getSchemaUrl());
  }

  private void span(SpanData span) throws IOException {
    SpanContext parent = span.getParentSpanContext();
    context(span.getSpanContext(), parent.isRemote());
    text("parentSpanId", parent.isValid() ? parent.getSpanId() : null);
    text("name", span.getName());
    number(
        "kind",
        switch (span.getKind()) {
          case INTERNAL -> 1;
          case SERVER -> 2;
          case CLIENT -> 3;
          case PRODUCER -> 4;
          case CONSUMER -> 5;
        });
    text("startTimeUnixNano", Long.toString(span.getStartEpochNanos()));
    text("endTimeUnixNano", Long.toString(span.getEndEpochNanos()));
    attributes(span.getAttributes(), span.getTotalAttributeCount());
    objects("events", span.getEvents(), this::event);
    number("droppedEventsCount", span.getTotalRecordedEvents() - span.getEvents().size());
    objects("links", span.getLinks(), this::link);
    number("droppedLinksCount", span.getTotalRecordedLinks() - span.getLinks().size());
    status(span.getStatus());
  }

  private void event(EventData event) throws IOException {
    text("timeUnixNano", Long.toString(event.getEpochNanos()));
    text("name", event.getName());
    attributes(event.getAttributes(), event.getTotalAttributeCount());
  }

  private void link(LinkData link) throws IOException {
    context(link.getSpanContext(), link.getSpanContext().isRemote());
    attributes(link.getAttributes(), link.getTotalAttributeCount());
  }

  private void context(SpanContext context, boolean remote) throws IOException {
    StringJoiner state = new StringJoiner(",");
    context.getTraceState().forEach((key, value) -> state.add(key + "=" + value));
    int flags = Byte.toUnsignedInt(context.getTraceFlags().asByte());
    text("traceId", context.getTraceId());
    text("spanId", context.getSpanId());
    text("traceState", state.toString());
    number("flags", flags | KNOWS_IF_REMOTE | (remote ? IS_REMOTE : 0));
  }

  private void status(StatusData status) throws IOException {
    json.writeObjectFieldStart("status");
    text("message", status.getDescription());
    number(
        "code",
        switch (status.getStatusCode()) {
          case UNSET -> 0;
          case OK -> 1;
          case ERROR -> 2;
        });
    json.writeEndObject();
  }

  private void attributes(Attributes kept, int recorded) throws IOException {
    attributes(kept);
    number("droppedAttributesCount", recorded - kept.size());
  }

  private void attributes(Attributes attributes) throws IOException {
    Map<AttributeKey<?>, Object> all = attributes.asMap();
    objects("attributes", all.entrySet(), each -> pair(each.getKey().getKey(), each.getValue()));
  }

  private void pair(String key, Object value) throws IOException {
    text("key", key);
    json.writeObjectFieldStart("value");
    typed(value);
    json.writeEndObject();
  }

  /** Null is OTLP's empty value, which has no member. */
  private void typed(@Nullable Object value) throws IOException {
    if (value instanceof String text) {
      json.writeStringField("stringValue", text);
    } else if (value instanceof Boolean flag) {
      json.writeBooleanField("boolValue", flag);
    } else if (value instanceof Long whole) {
      json.writeStringField("intValue", whole.toString());
    } else if (value instanceof Double decimal) {
      json.writeNumberField("doubleValue", decimal);
    } else if (value instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.get(bytes);
      json.writeBinaryField("bytesValue", bytes);
    } else if (value instanceof List<?> items) {
      values("arrayValue", items);
    } else if (value instanceof KeyValue member) {
      pair(member.getKey(), member.getValue());
    } else if (value instanceof Value<?> map && map.getType() == ValueType.KEY_VALUE_LIST) {
      values("kvlistValue", (List<?>) map.getValue());
    } else if (value instanceof Value<?> wrapper) {
      typed(wrapper.getValue());
    }
  }

  private void values(String type, List<?> values) throws IOException {
    json.writeObjectFieldStart(type);
    objects("values", values, this::typed);
    json.writeEndObject();
  }

  private <T> void objects(String name, Collection<T> items, Members<T> members)
      throws IOException {
    json.writeArrayFieldStart(name);
    for (T item : items) {
      json.writeStartObject();
      members.write(item);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  // OTLP leaves out a field that is empty or zero.

  private void text(String name, @Nullable String value) throws IOException {
    if (value != null && !value.isEmpty()) {
      json.writeStringField(name, value);
    }
  }

  private void number(String name, int value) throws IOException {
    if (value != 0) {
      json.writeNumberField(name, value);
    }
  }
}
