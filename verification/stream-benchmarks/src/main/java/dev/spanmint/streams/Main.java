package dev.spanmint.streams;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Prints what tracing adds to each row: the median of several JVMs, with the least and the most.
 */
public final class Main {
  private static final int FORKS = 3;

  private Main() {}

  /** Takes a pattern for the names of the rows. */
  public static void main(String[] args) throws IOException, InterruptedException {
    List<Row> rows = Row.matching(args[0]);
    List<List<Turn>> forks = new ArrayList<>();
    for (int i = 0; i < FORKS; i++) {
      forks.add(fork(args[0]));
    }
    System.out.println("| Call | Without Spanmint | Time with it | Bytes with it |");
    System.out.println("|---|---|---|---|");
    for (Row row : rows) {
      System.out.printf(
          "| %s | %.2f ms, %,.0f KB | %s | %s |%n",
          row.name(),
          middle(medians(forks, row, turn -> turn.untraced().nanos() / 1e6 / Turn.CALLS)),
          middle(medians(forks, row, turn -> turn.untraced().bytes() / 1e3 / Turn.CALLS)),
          withSpread(medians(forks, row, Turn::timeRatio)),
          withSpread(medians(forks, row, Turn::bytesRatio)));
    }
  }

  private static List<Turn> fork(String pattern) throws IOException, InterruptedException {
    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms512m",
                "-Xmx512m",
                // A row has a few thousand calls, in which the JIT compiler must reach its steady
                // state.
                "-XX:CompileThresholdScaling=0.1",
                "-cp",
                System.getProperty("java.class.path"),
                Fork.class.getName(),
                pattern)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (BufferedReader output = jvm.inputReader()) {
      List<Turn> turns = output.lines().map(Turn::parse).toList();
      if (jvm.waitFor() != 0) {
        throw new IllegalStateException("A JVM failed, for the reason above.");
      }
      return turns;
    }
  }

  /** Returns each fork's median, in rising order. */
  private static double[] medians(List<List<Turn>> forks, Row row, ToDoubleFunction<Turn> figure) {
    return forks.stream()
        .map(turns -> turns.stream().filter(turn -> turn.row().equals(row.name())))
        .mapToDouble(turns -> middle(turns.mapToDouble(figure).sorted().toArray()))
        .sorted()
        .toArray();
  }

  private static String withSpread(double[] sorted) {
    return "%.2f (%.2f to %.2f)".formatted(middle(sorted), sorted[0], sorted[sorted.length - 1]);
  }

  private static double middle(double[] sorted) {
    return sorted[sorted.length / 2];
  }
}
