package dev.spanmint.report;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object for the page, in which what is unknown is absent. */
final class PageObject {
  final Map<String, Object> members = new LinkedHashMap<>();

  static double millis(long nanos) {
    return Math.round(nanos / 1e3) / 1e3;
  }

  static long epochMillis(long nanos) {
    return nanos / 1_000_000;
  }

  PageObject with(String name, @Nullable Object value) {
    if (value != null) {
      members.put(name, value);
    }
    return this;
  }

  PageObject flag(String name, boolean set) {
    return with(name, set ? true : null);
  }

  PageObject spend(Figures figures) {
    return with("input", figures.input < 0 ? null : figures.input)
        .with("output", figures.output < 0 ? null : figures.output)
        .with("cost", figures.hasCost() ? figures.cost() : null)
        .with("partial", figures.isPartial())
        .flag("lacksTokens", figures.lacksTokens)
        .with("estimated", figures.estimated);
  }

  PageObject figures(Figures figures) {
    return with("spans", figures.spans)
        .with("calls", figures.calls)
        .with("errors", figures.errors)
        .with("unpriced", figures.unpriced)
        .spend(figures);
  }
}
