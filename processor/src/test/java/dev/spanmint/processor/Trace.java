package dev.spanmint.processor;

import static org.assertj.core.api.Assertions.assertThat;

import io.opentelemetry.sdk.trace.data.SpanData;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The spans of a run, in the order in which they ended. */
record Trace(List<SpanData> spans) {

  List<String> names() {
    return spans.stream().map(SpanData::getName).toList();
  }

  /** Each span's name, behind those of its ancestors. */
  List<String> paths() {
    return spans.stream().map(this::path).toList();
  }

  SpanData span(String name) {
    assertThat(names()).containsOnlyOnce(name);
    return spans.get(names().indexOf(name));
  }

  Map<String, Object> attributes(String name) {
    return attributes(span(name));
  }

  static Map<String, Object> attributes(SpanData span) {
    Map<String, Object> attributes = new TreeMap<>();
    span.getAttributes().forEach((key, value) -> attributes.put(key.getKey(), value));
    return attributes;
  }

  private String path(SpanData span) {
    return spans.stream()
            .filter(parent -> parent.getSpanId().equals(span.getParentSpanId()))
            .findFirst()
            .map(parent -> path(parent) + " > ")
            .orElse("")
        + span.getName();
  }
}
