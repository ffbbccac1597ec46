package dev.spanmint.sdk;

import dev.spanmint.sdk.Display.Style;
import dev.spanmint.sdk.FinishedSpan.Usage;
import dev.spanmint.sdk.internal.TerminalText;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sets a tree in columns: name, duration, share, timeline, tokens, cost and remarks. */
final class TreeTable {
  private static final int TIMELINE_CELLS = 20;
  private static final int COLUMNS = 7;

  /** Text that may hold colour codes, and the width that it takes without them. */
  private record Cell(String text, int width) {
    Cell then(Cell next) {
      return new Cell(text + next.text, width + next.width);
    }
  }

  private record Row(List<Cell> cells, List<String> remarks) {}

  private final Display display;
  private final Glyphs glyphs;
  private final DetailLines detailLines;

  TreeTable(Display display) {
    this.display = display;
    this.glyphs = display.glyphs();
    this.detailLines = new DetailLines(display);
  }

  String render(SpanTree tree) {
    List<Outline.Line> outline = Outline.of(tree, glyphs);
    List<Row> rows = outline.stream().map(line -> row(tree, line)).toList();
    int[] widths = new int[COLUMNS];
    for (Row row : rows) {
      for (int column = 0; column < row.cells().size(); column++) {
        widths[column] = Math.max(widths[column], row.cells().get(column).width());
      }
    }
    List<String> lines = new ArrayList<>();
    if (!tree.heading().isEmpty()) {
      lines.add(cell(Style.FAINT, tree.heading()).text());
    }
    for (int i = 0; i < rows.size(); i++) {
      lines.add(align(rows.get(i), widths));
      SpanNode node = outline.get(i).node();
      if (node != null) {
        lines.addAll(detailLines.of(node.span().details(), outline.get(i).margin()));
      }
    }
    return String.join(System.lineSeparator(), lines).stripTrailing()
        + System.lineSeparator().repeat(2);
  }

  /** Names go to the left and figures to the right. A column that no row uses takes no room. */
  private static String align(Row row, int[] widths) {
    List<String> parts = new ArrayList<>();
    for (int column = 0; column < row.cells().size(); column++) {
      Cell cell = row.cells().get(column);
      String padding = " ".repeat(widths[column] - cell.width());
      if (column == 0) {
        parts.add(cell.text() + padding);
      } else if (widths[column] > 0) {
        parts.add(padding + cell.text());
      }
    }
    String figures = String.join("  ", parts).stripTrailing();
    return row.remarks().isEmpty() ? figures : figures + "  " + String.join("  ", row.remarks());
  }

  private Row row(SpanTree tree, Outline.Line line) {
    Cell branch = cell(Style.FAINT, line.branch());
    SpanNode node = line.node();
    if (node == null) {
      return new Row(List.of(branch.then(cell(Style.FAINT, line.label()))), List.of());
    }
    FinishedSpan span = node.span();
    Usage usage = span.usage();
    boolean stalled = node.equals(tree.stall());
    Style alert = span.error() != null ? Style.RED : stalled ? Style.YELLOW : Style.PLAIN;
    Style name = alert == Style.PLAIN && node.equals(tree.root()) ? Style.BOLD : alert;
    String about = (usage.partial() ? glyphs.atLeast() : "") + (usage.estimated() ? "~" : "");
    Double cost = usage.cost();
    return new Row(
        List.of(
            branch.then(cell(name, line.label())),
            cell(alert, Figures.duration(span.duration())),
            cell(stalled ? alert : Style.FAINT, Figures.share(span.duration(), tree.duration())),
            timeline(tree, span, alert == Style.PLAIN ? Style.CYAN : alert),
            tokens(about, usage.input(), " in"),
            tokens(about, usage.output(), " out"),
            cell(Style.GREEN, cost == null ? "" : about + Figures.dollars(cost))),
        remarks(node, stalled));
  }

  private List<String> remarks(SpanNode node, boolean stalled) {
    List<String> remarks = new ArrayList<>();
    FinishedSpan span = node.span();
    if (stalled) {
      String where =
          node.children().isEmpty() ? "" : ": " + Figures.duration(node.ownTime()) + " of its own";
      remarks.add(cell(Style.YELLOW, glyphs.pointer() + "most of the time" + where).text());
    }
    if (span.error() != null) {
      remarks.add(cell(Style.RED, glyphs.failure() + span.error()).text());
    }
    if (!span.notes().isEmpty()) {
      remarks.add(cell(Style.FAINT, "(" + String.join(", ", span.notes()) + ")").text());
    }
    return remarks;
  }

  private Cell tokens(String about, @Nullable Long count, String unit) {
    return count == null
        ? cell(Style.PLAIN, "")
        : cell(Style.PLAIN, about + Figures.number(count)).then(cell(Style.FAINT, unit));
  }

  /** Draws a span's bar in steps of half a cell. Even the briefest span gets one step. */
  private Cell timeline(SpanTree tree, FinishedSpan span, Style style) {
    int halves = 2 * TIMELINE_CELLS;
    double scale = (double) halves / Math.max(1, tree.duration());
    int from = (int) Math.min(halves - 1, Math.round((span.start() - tree.start()) * scale));
    int to = (int) Math.max(from + 1, Math.round((span.end() - tree.start()) * scale));
    int firstCell = from / 2;
    int endCell = (to + 1) / 2;
    StringBuilder bar = new StringBuilder();
    for (int cell = firstCell; cell < endCell; cell++) {
      bar.append(glyphs.cells().charAt((2 * cell >= from ? 1 : 0) + (2 * cell + 1 < to ? 2 : 0)));
    }
    String idle = glyphs.cells().substring(0, 1);
    return cell(Style.FAINT, idle.repeat(firstCell))
        .then(cell(style, bar.toString()))
        .then(cell(Style.FAINT, idle.repeat(TIMELINE_CELLS - endCell)));
  }

  private Cell cell(Style style, String text) {
    String escaped = display.escape(text);
    return new Cell(display.paint(style, escaped), TerminalText.width(escaped));
  }
}
