package dev.spanmint.report;

import java.util.Comparator;
import java.util.List;

/** A trace with GenAI work in it, and its figures. Times are in nanoseconds. */
record Turn(Trace trace, String name, long start, long end, boolean failed, Figures figures) {
  static List<Node> treeOf(Trace trace) {
    List<Node> tree = Tree.of(trace.spans());
    Shares.assign(tree);
    return tree;
  }

  static Turn of(Trace trace, List<Node> tree) {
    Figures figures = new Figures();
    long start = Long.MAX_VALUE;
    long end = Long.MIN_VALUE;
    for (Node node : tree) {
      figures.add(node.share);
      start = Math.min(start, node.span.start);
      end = Math.max(end, node.span.end);
    }
    Span.Shape lead =
        tree.stream()
            .min(
                Comparator.<Node, Boolean>comparing(node -> !node.kind().hasTotals())
                    .thenComparing(node -> node.kind() == Kind.PLAIN)
                    .thenComparingInt(node -> node.depth))
            .orElseThrow()
            .span
            .shape;
    boolean failed = lead.failed() || tree.get(0).span.shape.failed();
    return new Turn(trace, lead.name(), start, end, failed, figures);
  }

  long duration() {
    return end - start;
  }
}
