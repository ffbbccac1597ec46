package dev.spanmint.report;

import dev.spanmint.sdk.internal.TerminalText;
import java.io.PrintWriter;
import java.nio.charset.Charset;

/** The {@code spanmint-report} command. */
public final class Main {
  private Main() {}

  /**
   * Runs the command. It returns if all went well, and otherwise exits with 1 for bad input or 2
   * for bad arguments.
   *
   * @param args files or folders, {@code -o PAGE} and {@code --by GROUP}
   */
  public static void main(String... args) {
    Charset charset = TerminalText.standardCharset();
    int status =
        new ReportCommand(
                new PrintWriter(System.out, false, charset),
                new PrintWriter(System.err, false, charset),
                new TerminalText(charset),
                TerminalText.isTerminal())
            .run(args);
    if (status != 0) {
      System.exit(status);
    }
  }
}
