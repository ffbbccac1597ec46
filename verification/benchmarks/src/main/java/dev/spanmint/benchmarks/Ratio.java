package dev.spanmint.benchmarks;

import java.util.Arrays;
import java.util.stream.IntStream;

/** How two sides that took turns compare: the median over the turns, and their range. */
record Ratio(double median, double lowest, double highest) {
  /** Divides each measurement by the baseline's of the same turn. */
  static Ratio of(double[] measured, double[] baseline) {
    double[] ratios =
        IntStream.range(0, measured.length)
            .mapToDouble(turn -> measured[turn] / baseline[turn])
            .sorted()
            .toArray();
    return new Ratio(median(ratios), ratios[0], ratios[ratios.length - 1]);
  }

  static double median(double[] values) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  @Override
  public String toString() {
    return "%.2f (%.2f-%.2f)".formatted(median, lowest, highest);
  }
}
