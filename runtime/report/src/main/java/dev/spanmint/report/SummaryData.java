package dev.spanmint.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The data that the page opens with. */
final class SummaryData {
  private static final int MAX_ROWS = 200;
  private static final int MAX_BUCKETS = 120;

  /** Round lengths of a bucket, in seconds. */
  private static final long[] STEPS = {1, 5, 15, 60, 300, 900, 3600, 3 * 3600, 6 * 3600, 86_400};

  private SummaryData() {}

  static PageObject of(Report report, List<Turn> kept) {
    List<Turn> turns = report.turns;
    long end = turns.stream().mapToLong(Turn::end).max().orElseThrow();
    return new PageObject()
        .with("from", PageObject.epochMillis(turns.get(0).start()))
        .with("to", PageObject.epochMillis(end))
        .with("turns", turns.size())
        .with("failedTurns", report.failedTurns())
        .with("totals", new PageObject().figures(report.totals).members)
        .flag("lacksSpans", report.lacksSpans)
        .with("latency", latency(turns))
        .with("timeline", timeline(turns, report.lacksSpans))
        .with("groups", report.groups.values().stream().map(SummaryData::group).toList())
        .with("unpriced", unpriced(report))
        .with("kept", new PageObject().with("turns", kept.size()).with("of", turns.size()).members)
        .with("list", kept.stream().map(turn -> listed(turn, report)).toList());
  }

  /** By nearest rank, so that each is the duration of some turn. */
  private static Map<String, Object> latency(List<Turn> turns) {
    long[] sorted = turns.stream().mapToLong(Turn::duration).sorted().toArray();
    PageObject latency = new PageObject();
    for (long percent : new long[] {50, 90, 95, 99, 100}) {
      int rank = (int) ((percent * sorted.length + 99) / 100);
      latency.with(percent == 100 ? "max" : "p" + percent, PageObject.millis(sorted[rank - 1]));
    }
    return latency.members;
  }

  private static Map<String, Object> timeline(List<Turn> turns, boolean lacksSpans) {
    long first = PageObject.epochMillis(turns.get(0).start());
    long last = PageObject.epochMillis(turns.get(turns.size() - 1).start());
    long step = 1000;
    for (int i = 1; last / step - first / step >= MAX_BUCKETS; i++) {
      step = i < STEPS.length ? STEPS[i] * 1000 : step * 2;
    }
    int size = (int) (last / step - first / step) + 1;
    List<Figures> buckets = Stream.generate(Figures::new).limit(size).toList();
    int[] started = new int[size];
    int[] failed = new int[size];
    for (Turn turn : turns) {
      int bucket = (int) (PageObject.epochMillis(turn.start()) / step - first / step);
      buckets.get(bucket).add(turn.figures());
      started[bucket]++;
      failed[bucket] += turn.failed() ? 1 : 0;
    }
    buckets.forEach(each -> each.lacksTokens |= lacksSpans);
    List<@Nullable Double> costs = new ArrayList<>();
    buckets.forEach(each -> costs.add(each.hasCost() || !each.isPartial() ? each.cost() : null));
    return new PageObject()
        .with("start", first / step * step)
        .with("step", step)
        .with("cost", costs)
        .with("partial", buckets.stream().map(Figures::isPartial).toList())
        .with("turns", Arrays.stream(started).boxed().toList())
        .with("errors", Arrays.stream(failed).boxed().toList())
        .members;
  }

  private static Map<String, Object> group(Group group) {
    List<Group.Row> rows = group.rows();
    PageObject data =
        new PageObject()
            .with("name", group.name)
            .with("rows", rows.stream().limit(MAX_ROWS).map(SummaryData::row).toList());
    if (rows.size() > MAX_ROWS) {
      Figures rest = new Figures();
      rows.stream().skip(MAX_ROWS).forEach(row -> rest.add(row.figures));
      data.with(
          "rest", new PageObject().with("values", rows.size() - MAX_ROWS).figures(rest).members);
    }
    return data.members;
  }

  private static Map<String, Object> row(Group.Row row) {
    return new PageObject()
        .with("value", valueOf(row))
        .with("turns", row.turns)
        .figures(row.figures)
        .members;
  }

  private static List<Map<String, Object>> unpriced(Report report) {
    return report.unpriced.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .limit(MAX_ROWS)
        .map(
            entry ->
                new PageObject()
                    .with("reason", entry.getKey().reason())
                    .with("provider", entry.getKey().provider())
                    .with("model", entry.getKey().model())
                    .with("calls", entry.getValue())
                    .members)
        .toList();
  }

  private static Map<String, Object> listed(Turn turn, Report report) {
    List<Node> tree = Turn.treeOf(turn.trace());
    Map<String, String> inherited = new TreeMap<>(turn.trace().sharedLabels());
    inherited.keySet().removeIf(key -> !SpanDigester.isApplications(key));
    return new PageObject()
        .with("id", turn.trace().id())
        .with("name", turn.name())
        .with("start", PageObject.epochMillis(turn.start()))
        .with("ms", PageObject.millis(turn.duration()))
        .with("conversation", first(tree, SpanDigester.CONVERSATION))
        .with("user", first(tree, SpanDigester.USER))
        .with("attributes", inherited)
        .with("groups", rowsOf(tree, report))
        .flag("overBudget", tree.stream().anyMatch(node -> node.span.shape.overBudget()))
        .with("failed", turn.failed())
        .figures(turn.figures())
        .members;
  }

  private static @Nullable String first(List<Node> tree, String key) {
    for (Node node : tree) {
      if (node.span.labels.containsKey(key)) {
        return node.span.labels.get(key);
      }
    }
    return null;
  }

  /** The rows of each group that count this turn, so that a row can lead to its turns. */
  private static Map<String, Object> rowsOf(List<Node> tree, Report report) {
    PageObject rows = new PageObject();
    for (String name : report.groups.keySet()) {
      Group alone = new Group(name);
      alone.add(tree);
      rows.with(name, alone.rows().stream().map(SummaryData::valueOf).toList());
    }
    return rows.members;
  }

  private static Object valueOf(Group.Row row) {
    return row.value == null ? new Json.Raw("null") : row.value;
  }
}
