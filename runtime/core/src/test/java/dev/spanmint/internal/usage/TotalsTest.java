package dev.spanmint.internal.usage;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class TotalsTest {
  /** In the interpreter, since compiled code makes no call in the middle of a write. */
  @Test
  void aWriteThatOverflowsTheStackLeavesNoReaderWaiting() throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xint",
                "-cp",
                System.getProperty("java.class.path"),
                Program.class.getName())
            .start();
    try {
      assertThat(child.waitFor(20, TimeUnit.SECONDS)).isTrue();
      assertThat(child.exitValue()).isZero();
    } finally {
      child.destroyForcibly();
    }
  }

  static final class Program {
    static final Totals[] TOTALS = new Totals[100];
    static int written;

    public static void main(String[] arguments) {
      for (int i = 0; i < TOTALS.length; i++) {
        TOTALS[i] = new Totals(null, null);
      }
      TOTALS[0].addUnknown(1);
      try {
        writeFromTheDeepestUp();
      } catch (StackOverflowError expected) {
        for (Totals totals : TOTALS) {
          totals.close();
        }
      }
    }

    @SuppressWarnings("InfiniteRecursion")
    static void writeFromTheDeepestUp() {
      try {
        writeFromTheDeepestUp();
      } finally {
        if (written < TOTALS.length) {
          TOTALS[written++].addUnknown(1);
        }
      }
    }
  }
}
