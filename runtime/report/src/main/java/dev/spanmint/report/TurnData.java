package dev.spanmint.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The spans of one turn, as the page's waterfall needs them. */
final class TurnData {
  private final Turn turn;
  private final List<Node> tree;
  private final Map<Node, Figures> sums = new HashMap<>();
  private final Set<Node> slowest = new HashSet<>();
  private final Map<Long, List<Trace.Event>> events = new HashMap<>();

  TurnData(Turn turn) {
    this.turn = turn;
    tree = Turn.treeOf(turn.trace());
    for (int i = tree.size() - 1; i >= 0; i--) {
      Node node = tree.get(i);
      Figures sum = new Figures();
      sum.add(node.share);
      node.children.forEach(child -> sum.add(Objects.requireNonNull(sums.get(child))));
      sums.put(node, sum);
    }
    // As in the console tree, the slowest path leads to the span with the most time of its own.
    Node last = Collections.max(tree, Comparator.comparingLong(TurnData::ownTime));
    for (Node node = last; node != null; node = node.parent) {
      slowest.add(node);
    }
    Set<List<Object>> seen = new HashSet<>();
    turn.trace().events().stream()
        .filter(
            each ->
                seen.add(
                    List.of(each.span(), each.name(), each.time(), each.attributes().length())))
        .sorted(Comparator.comparingLong(Trace.Event::time))
        .forEach(each -> events.computeIfAbsent(each.span(), id -> new ArrayList<>()).add(each));
  }

  /** The time during which no child was running. */
  private static long ownTime(Node node) {
    long own = node.span.end - node.span.start;
    long coveredUntil = node.span.start;
    for (Node child : node.children) {
      long from = Math.max(coveredUntil, child.span.start);
      long to = Math.min(node.span.end, child.span.end);
      if (to > from) {
        own -= to - from;
        coveredUntil = to;
      }
    }
    return own;
  }

  /** Returns the first spans, as many as a page gives one turn. */
  List<Map<String, Object>> spans(Spool spool) throws IOException {
    List<Map<String, Object>> spans = new ArrayList<>();
    long bytes = 0;
    for (Node node : tree) {
      if (spans.size() == Selection.MAX_SPANS_OF_A_TURN || bytes > Selection.MAX_BYTES_OF_A_TURN) {
        break;
      }
      Spool.Entry attributes = Objects.requireNonNull(node.span.attributes);
      bytes += Selection.bytesOf(attributes);
      List<Map<String, Object>> shown = new ArrayList<>();
      for (Trace.Event event : events.getOrDefault(node.span.id, List.of())) {
        bytes += Selection.bytesOf(event.attributes());
        shown.add(
            new PageObject()
                .with("name", event.name())
                .with("at", PageObject.millis(event.time() - turn.start()))
                .with("attributes", spool.get(event.attributes()))
                .members);
      }
      spans.add(span(node).with("attributes", spool.get(attributes)).with("events", shown).members);
    }
    return spans;
  }

  private PageObject span(Node node) {
    Span span = node.span;
    return new PageObject()
        .with("id", HexFormat.of().toHexDigits(span.id))
        .with("depth", node.depth)
        .with("name", span.shape.name())
        .with("kind", node.kind().onPage)
        .with("at", PageObject.millis(span.start - turn.start()))
        .with("ms", PageObject.millis(span.end - span.start))
        .flag("slowest", slowest.contains(node))
        .flag("failed", span.shape.failed())
        .flag("cancelled", span.shape.cancelled())
        .flag("orphan", node.parent == null && span.parent != 0)
        .with("service", span.origin.service)
        .with("unpricedReason", node.share.unpriced > 0 ? node.unpricedReason : null)
        .spend(node.kind().hasTotals() ? Objects.requireNonNull(sums.get(node)) : node.share);
  }
}
