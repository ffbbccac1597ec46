package dev.spanmint.testing;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static java.util.Objects.requireNonNullElse;

import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A span in its place in a turn. */
final class SpanNode {
  final SpanData span;
  final @Nullable SpanNode parent;
  final List<SpanNode> children = new ArrayList<>();

  private SpanNode(SpanData span, @Nullable SpanNode parent) {
    this.span = span;
    this.parent = parent;
  }

  /** Links spans that are listed as they started, and so with parents first. */
  static List<SpanNode> link(List<SpanData> spans) {
    Map<String, SpanNode> nodes = new LinkedHashMap<>();
    for (SpanData span : spans) {
      SpanNode node = new SpanNode(span, nodes.get(span.getParentSpanId()));
      if (node.parent != null) {
        node.parent.children.add(node);
      }
      nodes.put(span.getSpanId(), node);
    }
    return List.copyOf(nodes.values());
  }

  static boolean isGenAi(SpanData span) {
    return span.getAttributes().asMap().keySet().stream()
        .map(AttributeKey::getKey)
        .anyMatch(key -> key.startsWith("gen_ai.") || key.startsWith("spanmint."));
  }

  <T> @Nullable T get(AttributeKey<T> key) {
    return span.getAttributes().get(key);
  }

  boolean has(AttributeKey<?> key) {
    return get(key) != null;
  }

  boolean is(AttributeKey<Boolean> key) {
    return requireNonNullElse(get(key), false);
  }

  /** Returns a value whatever its type, on which libraries and editions differ. */
  @Nullable Object valueOf(String key) {
    return span.getAttributes().asMap().entrySet().stream()
        .filter(entry -> entry.getKey().getKey().equals(key))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(null);
  }

  String operation() {
    return requireNonNullElse(get(GEN_AI_OPERATION_NAME), "");
  }

  String library() {
    return span.getInstrumentationScopeInfo().getName();
  }

  /** Returns the spans above this one, the nearest first. */
  Stream<SpanNode> ancestors() {
    return Stream.iterate(parent, Objects::nonNull, node -> node.parent);
  }
}
