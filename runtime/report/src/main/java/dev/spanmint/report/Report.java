package dev.spanmint.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The figures of all the turns. */
final class Report {
  private static final int MAX_OFFERED_KEYS = 12;

  record Unpriced(String reason, @Nullable String provider, @Nullable String model) {}

  final List<Turn> turns = new ArrayList<>();
  final Figures totals = new Figures();
  final Map<String, Group> groups = new LinkedHashMap<>();
  final Map<Unpriced, Long> unpriced = new LinkedHashMap<>();

  /** Whether the files had damage. What was lost may belong to any sum, so each is partial. */
  final boolean lacksSpans;

  Report(List<Trace> traces, List<String> groupNames, boolean lacksSpans) {
    this.lacksSpans = lacksSpans;
    groupNames.forEach(name -> groups.put(name, new Group(name)));
    for (Trace trace : traces) {
      List<Node> tree = Turn.treeOf(trace);
      Turn turn = Turn.of(trace, tree);
      turn.figures().lacksTokens |= lacksSpans && !statesItsTotals(tree.get(0).span);
      turns.add(turn);
      totals.add(turn.figures());
      groups.values().forEach(group -> group.add(tree));
      for (Node node : tree) {
        if (node.share.unpriced > 0 && node.unpricedReason != null) {
          Unpriced key = new Unpriced(node.unpricedReason, node.span.shape.provider(), node.model);
          unpriced.merge(key, node.share.unpriced, Long::sum);
        }
      }
    }
    turns.sort(Comparator.comparingLong(Turn::start).thenComparing(turn -> turn.trace().id()));
    if (lacksSpans) {
      totals.lacksTokens = true;
      groups.values().forEach(group -> group.rows().forEach(row -> row.figures.lacksTokens = true));
    }
  }

  /** The totals on a trace's root make up for any span below it that was lost. */
  private static boolean statesItsTotals(Span root) {
    return root.parent == 0 && root.totals != null;
  }

  /** Returns the application's keys that the spans of a turn share, the commonest first. */
  static List<String> inheritedKeys(List<Trace> traces) {
    Map<String, Integer> turns = new TreeMap<>();
    for (Trace trace : traces) {
      trace.sharedLabels().keySet().forEach(key -> turns.merge(key, 1, Integer::sum));
    }
    return turns.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .map(Map.Entry::getKey)
        .filter(SpanDigester::isApplications)
        .limit(MAX_OFFERED_KEYS)
        .toList();
  }

  long failedTurns() {
    return turns.stream().filter(Turn::failed).count();
  }
}
