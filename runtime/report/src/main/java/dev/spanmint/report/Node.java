package dev.spanmint.report;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A span in its turn's tree. */
final class Node {
  final Span span;
  final List<Node> children = new ArrayList<>();

  /** What this span adds to any sum. A call that several spans show is in only one's share. */
  final Figures share = new Figures();

  @Nullable Node parent;
  int depth;
  @Nullable String model;
  @Nullable String unpricedReason;

  Node(Span span) {
    this.span = span;
    model = span.kind().hasTotals() ? null : span.shape.model();
    unpricedReason = span.shape.unpricedReason();
  }

  Kind kind() {
    return span.kind();
  }
}
