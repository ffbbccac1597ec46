package dev.spanmint.sdk;

import dev.spanmint.sdk.Details.Detail;
import dev.spanmint.sdk.Display.Style;
import dev.spanmint.sdk.internal.TerminalText;
import java.util.ArrayList;
import java.util.List;

/** Sets a span's details in two columns, so that no text of the span's can start a line. */
final class DetailLines {
  private static final int TEXT_COLUMNS = 100;

  private final Display display;

  DetailLines(Display display) {
    this.display = display;
  }

  /** Returns the lines of each group, with an empty one after it, all behind {@code margin}. */
  List<String> of(List<List<Detail>> groups, String margin) {
    List<String> lines = new ArrayList<>();
    String start = display.paint(Style.FAINT, margin) + "  ";
    for (List<Detail> group : groups) {
      int width = group.stream().mapToInt(this::labelWidth).max().orElse(0);
      for (Detail detail : group) {
        String label =
            display.paint(Style.FAINT, display.escape(detail.label()))
                + " ".repeat(width - labelWidth(detail));
        for (String text : wrap(detail.text())) {
          lines.add((start + label + "  " + text).stripTrailing());
          label = " ".repeat(width);
        }
      }
      lines.add(display.paint(Style.FAINT, margin.stripTrailing()));
    }
    return lines;
  }

  private int labelWidth(Detail detail) {
    return TerminalText.width(display.escape(detail.label()));
  }

  /** Breaks text at its own line ends, and long lines after a space where there is one. */
  private List<String> wrap(String text) {
    List<String> lines = new ArrayList<>();
    for (String paragraph : text.stripTrailing().replace("\t", "  ").split("\r?\n", -1)) {
      String line = "";
      for (int codePoint : paragraph.codePoints().toArray()) {
        String next = display.escape(Character.toString(codePoint));
        while (codePoint != ' ' && TerminalText.width(line + next) > TEXT_COLUMNS) {
          int space = line.lastIndexOf(' ');
          int end = space > line.length() / 2 ? space + 1 : line.length();
          lines.add(line.substring(0, end));
          line = line.substring(end);
        }
        line += next;
      }
      lines.add(line);
    }
    return lines;
  }
}
