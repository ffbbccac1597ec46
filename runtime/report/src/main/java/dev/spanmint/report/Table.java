package dev.spanmint.report;

import dev.spanmint.sdk.internal.TerminalText;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One group's rows and their total, for a terminal. */
final class Table {
  private static final int MAX_PADDED_WIDTH = 60;

  private final TerminalText text;
  private final String atLeast;

  Table(TerminalText text) {
    this.text = text;
    atLeast = text.canShow("≥") ? "≥" : ">=";
  }

  void print(Report report, Group group, PrintWriter out) {
    List<List<String>> lines = new ArrayList<>();
    lines.add(
        List.of(text.escape(group.name), "turns", "calls", "input", "output", "cost", "errors"));
    for (Group.Row row : group.rows()) {
      lines.add(cells(row.value == null ? "(none)" : row.value, row.turns, row.figures));
    }
    lines.add(cells("total", report.turns.size(), report.totals));

    int[] widths = new int[lines.get(0).size()];
    for (List<String> line : lines) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] =
            Math.max(widths[i], Math.min(TerminalText.width(line.get(i)), MAX_PADDED_WIDTH));
      }
    }
    for (List<String> line : lines) {
      out.print(line.get(0) + padding(line.get(0), widths[0]));
      for (int i = 1; i < widths.length; i++) {
        out.print("  " + padding(line.get(i), widths[i]) + line.get(i));
      }
      out.println();
    }
    explain(report, out);
  }

  private void explain(Report report, PrintWriter out) {
    if (report.totals.isPartial()) {
      out.println("Partial: " + atLeast + " marks the part that is known, and ? an unknown.");
    }
    Map<String, Long> byReason = new TreeMap<>();
    report.unpriced.forEach((key, calls) -> byReason.merge(key.reason(), calls, Long::sum));
    byReason.forEach(
        (reason, calls) ->
            out.println("Unpriced calls, " + text.escape(reason) + ": " + number(calls)));
    if (report.totals.estimated) {
      out.println("Estimated: ~ marks a figure that includes estimates.");
    }
  }

  private List<String> cells(String name, long turns, Figures figures) {
    String cost = figures.hasCost() ? dollars(figures.cost()) : null;
    return List.of(
        text.escape(name),
        number(turns),
        number(figures.calls),
        mark(figures.input < 0 ? null : number(figures.input), figures.lacksTokens, figures),
        mark(figures.output < 0 ? null : number(figures.output), figures.lacksTokens, figures),
        mark(cost, figures.isPartial(), figures),
        number(figures.errors));
  }

  private String mark(@Nullable String known, boolean partial, Figures figures) {
    if (known == null) {
      return partial ? "?" : "-";
    }
    return (partial ? atLeast : "") + (figures.estimated ? "~" : "") + known;
  }

  /** A cost too small for six places gets more, so that it does not show as nothing. */
  private static String dollars(double cost) {
    return String.format(Locale.ROOT, cost > 0 && cost < 1e-6 ? "$%.12f" : "$%,.6f", cost);
  }

  private static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  private static String padding(String cell, int width) {
    return " ".repeat(Math.max(0, width - TerminalText.width(cell)));
  }
}
