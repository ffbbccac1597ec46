package dev.spanmint.testing;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** The names of a tree's spans, and how they nest. */
record Shape(String name, List<Shape> children) {
  private record Level(int indent, List<Shape> children) {}

  static List<Shape> of(List<SpanNode> nodes) {
    return nodes.stream().map(node -> new Shape(node.span.getName(), of(node.children))).toList();
  }

  /** Reads a name from each line. Spaces or a printed tree's branches indent it. */
  static List<Shape> parse(String outline) {
    List<Shape> roots = new ArrayList<>();
    Deque<Level> levels = new ArrayDeque<>(List.of(new Level(-1, roots)));
    for (String line : outline.lines().filter(each -> !each.isBlank()).toList()) {
      String name = line.replaceFirst("^[\\s│├└─]+", "");
      int indent = line.length() - name.length();
      while (levels.element().indent() >= indent) {
        levels.pop();
      }
      Shape shape = new Shape(name.strip(), new ArrayList<>());
      levels.element().children().add(shape);
      levels.push(new Level(indent, shape.children()));
    }
    return roots;
  }

  static String outline(List<Shape> shapes, boolean sorted) {
    Stream<String> each =
        shapes.stream().map(shape -> shape.name + "\n" + outline(shape.children, sorted).indent(2));
    return (sorted ? each.sorted() : each).collect(joining());
  }
}
