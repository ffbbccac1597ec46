package dev.spanmint.replies;

import dev.spanmint.Spanmint;
import dev.spanmint.fixtures.Row;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** A traced client: the rows that it can receive, and how it fetches one to its end. */
record Receiver(String name, Predicate<Row> takes, BiConsumer<Spanmint, Row> fetch) {
  static Receiver of(String name, String format, BiConsumer<Spanmint, Row> fetch) {
    return new Receiver(name, row -> row.format().equals(format), fetch);
  }

  @Override
  public String toString() {
    return name;
  }
}
