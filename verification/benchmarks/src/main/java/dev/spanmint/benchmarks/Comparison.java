package dev.spanmint.benchmarks;

import dev.spanmint.benchmarks.Jmh.Score;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** Forks two benchmarks by turns, so that a slow spell of the machine falls on both alike. */
final class Comparison {
  private static final int FORKS = 5;

  private Comparison() {}

  static void header(String baseline, String measured) {
    Table.header("Call", baseline, measured, "Time", "Bytes");
  }

  static void row(String title, Jmh baseline, Jmh measured) throws RunnerException {
    List<Score> before = new ArrayList<>();
    List<Score> after = new ArrayList<>();
    for (int fork = 0; fork < FORKS; fork++) {
      before.add(baseline.fork());
      after.add(measured.fork());
    }
    Table.row(
        title,
        median(before),
        median(after),
        Ratio.of(nanos(after), nanos(before)),
        Ratio.of(bytes(after), bytes(before)));
  }

  private static String median(List<Score> forks) {
    return "%,.0f ns, %,.0f B".formatted(Ratio.median(nanos(forks)), Ratio.median(bytes(forks)));
  }

  private static double[] nanos(List<Score> forks) {
    return forks.stream().mapToDouble(Score::nanos).toArray();
  }

  private static double[] bytes(List<Score> forks) {
    return forks.stream().mapToDouble(Score::bytes).toArray();
  }
}
