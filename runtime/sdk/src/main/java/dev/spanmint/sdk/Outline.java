package dev.spanmint.sdk;

import static java.util.Comparator.comparing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses which spans of a tree get a line, and draws the branches that lead to them. */
final class Outline {
  private static final int MAX_SPANS = 100;
  private static final int MAX_INDENT = 12;

  /**
   * One span or, without a node, a count of spans that are left out.
   *
   * @param margin the branches that pass by any text under this line
   */
  record Line(String branch, String label, @Nullable SpanNode node, String margin) {}

  private final Glyphs glyphs;
  private final Set<SpanNode> shown;
  private final List<Line> lines = new ArrayList<>();

  private Outline(Glyphs glyphs, Set<SpanNode> shown) {
    this.glyphs = glyphs;
    this.shown = shown;
  }

  static List<Line> of(SpanTree tree, Glyphs glyphs) {
    Outline outline = new Outline(glyphs, mostTelling(tree.root()));
    outline.lines.add(outline.line("", tree.root(), ""));
    outline.addChildren(tree.root(), "", 1);
    SpanNode stall = tree.stall();
    if (stall != null && !outline.shown.contains(stall)) {
      outline.lines.add(new Line("(further down) ", stall.span().name(), stall, "   "));
    }
    return outline.lines;
  }

  /**
   * Picks the spans to show: the path to the slowest, then to failures, then to other slow ones.
   */
  private static Set<SpanNode> mostTelling(SpanNode root) {
    Comparator<SpanNode> interest =
        comparing((SpanNode node) -> node.longestOwnTime() == root.longestOwnTime())
            .thenComparing(node -> node.failures() > 0)
            .thenComparingLong(node -> node.span().duration())
            .thenComparingLong(node -> -node.span().start());
    Queue<SpanNode> candidates = new PriorityQueue<>(interest.reversed());
    candidates.add(root);
    Set<SpanNode> shown = new HashSet<>();
    while (shown.size() < MAX_SPANS && !candidates.isEmpty()) {
      SpanNode next = candidates.remove();
      shown.add(next);
      candidates.addAll(next.children());
    }
    return shown;
  }

  private void addChildren(SpanNode parent, String indent, int depth) {
    List<SpanNode> visible = new ArrayList<>();
    int hidden = 0;
    int hiddenFailures = 0;
    for (SpanNode child : parent.children()) {
      if (shown.contains(child)) {
        visible.add(child);
      } else {
        hidden += child.size();
        hiddenFailures += child.failures();
      }
    }
    String level = depth > MAX_INDENT ? "[" + depth + "] " : "";
    for (int i = 0; i < visible.size(); i++) {
      SpanNode child = visible.get(i);
      boolean last = hidden == 0 && i == visible.size() - 1;
      String branch = indent + (last ? glyphs.lastBranch() : glyphs.branch()) + level;
      String deeper = depth >= MAX_INDENT ? "" : last ? "   " : glyphs.trunk();
      lines.add(line(branch, child, indent + deeper));
      addChildren(child, indent + deeper, depth + 1);
    }
    if (hidden > 0) {
      String failed = hiddenFailures == 0 ? "" : ", " + Figures.number(hiddenFailures) + " failed";
      String label = Figures.count(hidden, "more span") + failed;
      lines.add(new Line(indent + glyphs.lastBranch() + level, label, null, ""));
    }
  }

  private Line line(String branch, SpanNode node, String indent) {
    String margin = indent + (node.children().isEmpty() ? "   " : glyphs.trunk());
    return new Line(branch, node.span().name(), node, margin);
  }
}
