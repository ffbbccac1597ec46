package dev.spanmint.processor.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spanmint.processor.SpanmintProcessor;
import dev.spanmint.processor.validate.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the examples and the fixes in the tables of {@code docs/diagnostics.md}. */
class DiagnosticsPageTest {
  private static final Path PAGE = Path.of("../docs/diagnostics.md");
  private static final Pattern ROW =
      Pattern.compile("(?m)^\\| `(\\[\\w+])` (\\w+) \\|[^|]*\\| `([^`]*)` \\| `([^`]*)` \\|$");

  @TempDir Path folder;

  @Test
  void listsEveryTagWithItsLevel() throws IOException {
    Stream<String> headings =
        Stream.concat(
            Arrays.stream(Tag.values()).map(tag -> "[" + tag.label() + "]` " + tag.level()),
            Arrays.stream(Problem.values()).map(tag -> "[" + tag.label() + "]` " + tag.level()));

    assertThat(headings.toList())
        .allSatisfy(heading -> assertThat(Files.readString(PAGE)).containsIgnoringCase(heading));
  }

  @Test
  void statementsDrawTheirTags() throws IOException {
    compile(rows(true), 3).verify();
  }

  @Test
  void declarationsDrawTheirTags() throws IOException {
    compile(rows(false), 3).verify();
  }

  @Test
  void fixesDrawNothing() throws IOException {
    compile(Stream.concat(rows(true).stream(), rows(false).stream()).toList(), 4).verify();
  }

  private static List<MatchResult> rows(boolean statements) throws IOException {
    List<MatchResult> rows =
        ROW.matcher(Files.readString(PAGE))
            .results()
            .filter(row -> row.group(3).endsWith(";") == statements)
            .toList();
    assertThat(rows).hasSizeGreaterThanOrEqualTo(10);
    return rows;
  }

  /** Each row's code, from the given group of {@link #ROW}, in a package of its own. */
  private MarkedSources compile(List<MatchResult> rows, int group) {
    MarkedSources sources =
        new MarkedSources(folder)
            .with(task -> task.setProcessors(List.of(new SpanmintProcessor())))
            .file("Acme", "@AttributeSet(\"acme\") public interface Acme { String tenantId(); }")
            .file("Weather", "public class Weather { @Tool public void find() {} }");
    for (int i = 0; i < rows.size(); i++) {
      MatchResult row = rows.get(i);
      String code = row.group(group);
      String mark = " // " + row.group(2).toUpperCase(Locale.ROOT) + " " + row.group(1);
      if (code.endsWith(";")) {
        code = "import app.*; class A { void m(Span span, Spanmint spanmint) { " + code + " } }";
      }
      sources.file("row" + i, "A", code + (group == 3 ? mark : ""));
    }
    return sources;
  }
}
