package dev.spanmint.springai;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.fixtures.Telemetry;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.util.List;
import java.util.Map;

/** Spans that must be one tree. */
record Trace(List<SpanData> spans) {
  Trace {
    List<String> ids = spans.stream().map(SpanData::getSpanId).toList();
    assertThat(spans)
        .filteredOn(span -> !ids.contains(span.getParentSpanId()))
        .extracting(SpanData::getName)
        .as("roots")
        .hasSize(1);
  }

  List<SpanData> all(String name) {
    return spans.stream().filter(span -> span.getName().matches(name)).toList();
  }

  SpanData one(String name) {
    assertThat(all(name))
        .as("%s among %s", name, spans.stream().map(SpanData::getName).toList())
        .hasSize(1);
    return all(name).get(0);
  }

  Map<String, Object> attributes(String name) {
    return Telemetry.attributes(one(name));
  }

  SpanData parentOf(SpanData child) {
    return spans.stream()
        .filter(span -> span.getSpanId().equals(child.getParentSpanId()))
        .findAny()
        .orElseThrow();
  }
}
