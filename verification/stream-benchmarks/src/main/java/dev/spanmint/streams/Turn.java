package dev.spanmint.streams;

import java.util.Scanner;

/** Two calls on each side, made one straight after another. */
record Turn(String row, Cost untraced, Cost traced) {
  static final int CALLS = 2;

  record Cost(long nanos, long bytes) {
    Cost plus(Cost other) {
      return new Cost(nanos + other.nanos, bytes + other.bytes);
    }
  }

  static Turn parse(String line) {
    Scanner words = new Scanner(line);
    return new Turn(
        words.next(),
        new Cost(words.nextLong(), words.nextLong()),
        new Cost(words.nextLong(), words.nextLong()));
  }

  String line() {
    return row
        + " "
        + untraced.nanos
        + " "
        + untraced.bytes
        + " "
        + traced.nanos
        + " "
        + traced.bytes;
  }

  double timeRatio() {
    return (double) traced.nanos / untraced.nanos;
  }

  double bytesRatio() {
    return (double) traced.bytes / untraced.bytes;
  }
}
