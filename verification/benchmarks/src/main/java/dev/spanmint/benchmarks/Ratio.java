package dev.spanmint.benchmarks;

import java.util.Arrays;
import java.util.stream.IntStream;

/** How two sides that took turns compare: the median over the turns, and the quartiles. */
record Ratio(double median, double lower, double upper) {
  /** Divides each measurement by the baseline's of the same turn. */
  static Ratio of(double[] measured, double[] baseline) {
    double[] ratios =
        IntStream.range(0, measured.length)
            .mapToDouble(turn -> measured[turn] / baseline[turn])
            .sorted()
            .toArray();
    int quarter = ratios.length / 4;
    return new Ratio(median(ratios), ratios[quarter], ratios[ratios.length - 1 - quarter]);
  }

  static double median(double[] values) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  @Override
  public String toString() {
    return "%.2f (%.2f-%.2f)".formatted(median, lower, upper);
  }
}
