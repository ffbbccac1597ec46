package dev.spanmint.report;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;

/** One line that says how much has been read, for a terminal. */
final class Progress implements AutoCloseable {
  private static final String TEXT = "Reading: ";

  private final PrintWriter terminal;
  private final long total;
  private long done;
  private long shown = -1;

  Progress(PrintWriter terminal, long total) {
    this.terminal = terminal;
    this.total = Math.max(total, 1);
  }

  InputStream watch(InputStream file) {
    return new FilterInputStream(file) {
      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        int count = super.read(into, offset, length);
        advance(Math.max(count, 0));
        return count;
      }
    };
  }

  private void advance(int bytes) {
    done += bytes;
    long percent = Math.min(100, 100 * done / total);
    if (percent != shown) {
      shown = percent;
      terminal.append("\r" + TEXT + percent + "%").flush();
    }
  }

  @Override
  public void close() {
    terminal.append("\r" + " ".repeat((TEXT + "100%").length()) + "\r").flush();
  }
}
