package dev.spanmint.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** The time from launching a JVM to its first span. */
final class Launch {
  static final String RUNTIME =
      "classes|spanmint-(runtime|annotations)-.*|jackson-core-.*|opentelemetry-(api|context|common|sdk(-common|-trace|-metrics|-logs)?)-\\d.*";

  private Launch() {}

  static void measure() throws IOException, InterruptedException {
    double[][] millis =
        Processes.byTurns(
            31,
            Stream.of("sdk", "spanmint", "priced")
                .map(
                    kind ->
                        List.of(
                            Processes.tool("java"),
                            "-cp",
                            Processes.classPath(RUNTIME),
                            FirstSpan.class.getName(),
                            kind))
                .toList());
    Table.header("Launch", "Plain SDK", "Spanmint", "Time");
    row("to the first span", millis[0], millis[1]);
    row("and a priced call", millis[0], millis[2]);
  }

  private static void row(String title, double[] sdk, double[] spanmint) {
    Table.row(
        title,
        "%.0f ms".formatted(Ratio.median(sdk)),
        "%.0f ms".formatted(Ratio.median(spanmint)),
        Ratio.of(spanmint, sdk));
  }
}
