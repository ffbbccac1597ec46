package dev.spanmint.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The figures by agent, model, tool, or any attribute. The rows add up to the total. */
final class Group {
  static final List<String> BUILT_IN = List.of("agent", "model", "tool", "user", "conversation");

  static final class Row {
    final @Nullable String value;
    final Figures figures = new Figures();
    long turns;

    Row(@Nullable String value) {
      this.value = value;
    }
  }

  private static final Comparator<Row> DEAREST_FIRST =
      Comparator.<Row>comparingDouble(row -> -row.figures.cost())
          .thenComparingLong(row -> -row.figures.input)
          .thenComparing(row -> row.value == null)
          .thenComparing(row -> String.valueOf(row.value));

  final String name;
  private final Map<@Nullable String, Row> rows = new HashMap<>();

  Group(String name) {
    this.name = name;
  }

  /** Returns the attribute that a group's name stands for, if it stands for one. */
  static @Nullable String keyOf(String name) {
    return switch (name) {
      case "agent", "model", "tool" -> null;
      case "user" -> SpanDigester.USER;
      case "conversation" -> SpanDigester.CONVERSATION;
      default -> name;
    };
  }

  void add(List<Node> tree) {
    String key = keyOf(name);
    String ofTurn = key == null ? null : onlyValue(tree, key);
    List<@Nullable String> byDepth = new ArrayList<>();
    Set<Row> touched = new HashSet<>();
    for (Node node : tree) {
      String own = key == null ? subjectOf(node) : node.span.labels.get(key);
      // A tool's fee is not the spend of the model that it runs inside.
      boolean inherits = node.depth > 0 && !(name.equals("model") && node.kind() == Kind.TOOL);
      String value = own != null ? own : inherits ? byDepth.get(node.depth - 1) : ofTurn;
      byDepth.subList(node.depth, byDepth.size()).clear();
      byDepth.add(value);
      if (value != null || !node.share.isEmpty()) {
        Row row = rows.computeIfAbsent(value, Row::new);
        row.figures.add(node.share);
        touched.add(row);
      }
    }
    if (touched.isEmpty()) {
      touched.add(rows.computeIfAbsent(null, Row::new));
    }
    touched.forEach(row -> row.turns++);
  }

  private @Nullable String subjectOf(Node node) {
    return switch (name) {
      case "agent" -> node.kind().hasTotals() ? node.span.shape.subject() : null;
      case "tool" -> node.kind() == Kind.TOOL ? node.span.shape.subject() : null;
      default -> node.model;
    };
  }

  /** A span with no value at or above it takes the turn's, if the turn has just one. */
  private static @Nullable String onlyValue(List<Node> tree, String key) {
    String only = null;
    for (Node node : tree) {
      String value = node.span.labels.get(key);
      if (value != null && only != null && !value.equals(only)) {
        return null;
      }
      only = value != null ? value : only;
    }
    return only;
  }

  boolean hasValues() {
    return rows.keySet().stream().anyMatch(Objects::nonNull);
  }

  List<Row> rows() {
    return rows.values().stream().sorted(DEAREST_FIRST).toList();
  }
}
