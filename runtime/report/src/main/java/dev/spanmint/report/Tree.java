package dev.spanmint.report;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Orders a trace's spans: each once, parents first, and siblings by their start. */
final class Tree {
  private static final Comparator<Node> BY_START =
      Comparator.<Node>comparingLong(node -> node.span.start)
          .thenComparingLong(node -> -node.span.end)
          .thenComparingLong(node -> node.span.id);

  private Tree() {}

  /** A span whose parent is missing is a root, and so is one span of each cycle. */
  static List<Node> of(List<Span> spans) {
    Map<Long, Node> byId = new HashMap<>();
    spans.forEach(span -> byId.putIfAbsent(span.id, new Node(span)));
    List<Node> all = byId.values().stream().sorted(BY_START).toList();
    all.forEach(node -> node.parent = byId.get(node.span.parent));
    breakCycles(all);

    List<Node> roots = new ArrayList<>();
    for (Node node : all) {
      (node.parent == null ? roots : node.parent.children).add(node);
    }
    List<Node> ordered = new ArrayList<>(all.size());
    Deque<Node> waiting = new ArrayDeque<>(roots);
    while (!waiting.isEmpty()) {
      Node node = waiting.pop();
      node.depth = node.parent == null ? 0 : node.parent.depth + 1;
      ordered.add(node);
      for (int i = node.children.size() - 1; i >= 0; i--) {
        waiting.push(node.children.get(i));
      }
    }
    return ordered;
  }

  private static void breakCycles(List<Node> all) {
    Map<Node, Node> reachedFrom = new HashMap<>();
    for (Node start : all) {
      Node node = start;
      while (node != null && reachedFrom.putIfAbsent(node, start) == null) {
        node = node.parent;
      }
      if (node != null && start.equals(reachedFrom.get(node))) {
        node.parent = null;
      }
    }
  }
}
