package dev.spanmint.report;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses the turns that a page has room for. */
final class Selection {
  static final int MAX_TURNS = 5_000;
  static final int MAX_SPANS_OF_A_TURN = 5_000;
  static final long MAX_BYTES_OF_A_TURN = 8_000_000;
  private static final long MAX_BYTES = 24_000_000;
  private static final long BYTES_BESIDE_ATTRIBUTES = 200;

  private Selection() {}

  /** Takes the dearest, the slowest and the failed by turns, until the page is full. */
  static List<Turn> of(List<Turn> turns) {
    Comparator<Turn> dearest = Comparator.comparingDouble(turn -> -turn.figures().cost());
    List<List<Turn>> rankings =
        List.of(
            turns.stream().sorted(dearest).toList(),
            turns.stream().sorted(Comparator.comparingLong(Turn::duration).reversed()).toList(),
            turns.stream()
                .filter(turn -> turn.figures().errors > 0)
                .sorted(Comparator.comparing((Turn turn) -> !turn.failed()).thenComparing(dearest))
                .toList());
    Set<String> kept = new HashSet<>();
    long bytes = 0;
    for (int rank = 0;
        rank < turns.size() && kept.size() < MAX_TURNS && bytes < MAX_BYTES;
        rank++) {
      for (List<Turn> ranking : rankings) {
        if (rank < ranking.size()
            && kept.size() < MAX_TURNS
            && kept.add(ranking.get(rank).trace().id())) {
          bytes += Math.min(bytesOf(ranking.get(rank).trace()), MAX_BYTES_OF_A_TURN);
        }
      }
    }
    return turns.stream().filter(turn -> kept.contains(turn.trace().id())).toList();
  }

  private static long bytesOf(Trace trace) {
    Set<Long> seen = new HashSet<>();
    return trace.spans().stream()
            .filter(span -> seen.add(span.id))
            .mapToLong(span -> bytesOf(span.attributes))
            .sum()
        + trace.events().stream().mapToLong(event -> bytesOf(event.attributes())).sum();
  }

  static long bytesOf(Spool.@Nullable Entry attributes) {
    return BYTES_BESIDE_ATTRIBUTES + (attributes == null ? 0 : attributes.length());
  }
}
