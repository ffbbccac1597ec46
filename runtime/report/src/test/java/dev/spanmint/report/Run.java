package dev.spanmint.report;

import dev.spanmint.sdk.internal.TerminalText;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;

/** One run of the command, and what it printed. */
record Run(int status, String out, String err) {
  static Run of(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        new ReportCommand(
                new PrintWriter(out),
                new PrintWriter(err),
                new TerminalText(StandardCharsets.UTF_8),
                false)
            .run(Stream.of(args).map(Object::toString).toArray(String[]::new));
    return new Run(status, out.toString(), err.toString());
  }

  /** Returns the turns, calls, input, output, cost and errors of a row. */
  String row(String name) {
    return out.lines()
        .filter(line -> line.startsWith(name + "  "))
        .map(line -> line.substring(name.length()).strip().replaceAll(" +", " "))
        .findFirst()
        .orElseThrow(() -> new AssertionError("No row " + name + " in " + this));
  }
}
