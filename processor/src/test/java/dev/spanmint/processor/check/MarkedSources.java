package dev.spanmint.processor.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Compiles sources that say what they should draw. A line that ends in {@code // ERROR text} or
 * {@code // WARNING text} must get a diagnostic that starts so, and no other line may get any.
 */
final class MarkedSources {
  private static final String IMPORTS =
      "import dev.spanmint.*; import dev.spanmint.annotations.*; import dev.spanmint.semconv.*;"
          + " import io.opentelemetry.api.common.*; import io.opentelemetry.api.trace.*;";

  private final Path folder;
  private final List<Path> files = new ArrayList<>();
  private final List<String> expected = new ArrayList<>();
  private final List<String> options = new ArrayList<>();
  private JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  private Consumer<JavaCompiler.CompilationTask> setUp = task -> {};

  /** Classes go to the folder, and those of earlier compilations are on the class path. */
  MarkedSources(Path folder) {
    this.folder = folder;
  }

  /** Adds a file of the package {@code app}, with the usual imports. */
  MarkedSources file(String name, String body) {
    return file("app", name, body);
  }

  MarkedSources file(String packageName, String name, String body) {
    return verbatim(
        packageName + "/" + name, "package " + packageName + "; " + IMPORTS + " " + body);
  }

  MarkedSources verbatim(String name, String text) {
    Path file = folder.resolve("src/" + name + ".java");
    try {
      Files.createDirectories(file.getParent());
      Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    files.add(file);
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String[] marks = lines.get(i).split("// (?=ERROR|WARNING)", -1);
      for (int mark = 1; mark < marks.length; mark++) {
        expected.add(describe(file.toString(), i + 1, marks[mark].strip()));
      }
    }
    return this;
  }

  MarkedSources options(String... more) {
    options.addAll(List.of(more));
    return this;
  }

  MarkedSources compiler(JavaCompiler other) {
    compiler = other;
    return this;
  }

  MarkedSources with(Consumer<JavaCompiler.CompilationTask> taskSetUp) {
    setUp = taskSetUp;
    return this;
  }

  /** Compiles, and compares the diagnostics with the marks. */
  List<Diagnostic<? extends JavaFileObject>> verify() {
    List<Diagnostic<? extends JavaFileObject>> diagnostics = compile();
    List<String> actual = diagnostics.stream().map(MarkedSources::describe).sorted().toList();
    expected.sort(Comparator.naturalOrder());
    assertThat(actual)
        .usingElementComparator((a, b) -> a.startsWith(b) || b.startsWith(a) ? 0 : a.compareTo(b))
        .containsExactlyElementsOf(expected);
    return diagnostics;
  }

  List<Diagnostic<? extends JavaFileObject>> compile() {
    DiagnosticCollector<JavaFileObject> collector = new DiagnosticCollector<>();
    try (StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, UTF_8)) {
      String classes = Files.createDirectories(folder.resolve("classes")).toString();
      String generated = Files.createDirectories(folder.resolve("generated")).toString();
      String classPath = System.getProperty("java.class.path") + File.pathSeparator + classes;
      List<String> all = new ArrayList<>(List.of("-d", classes, "-s", generated, "-cp", classPath));
      all.addAll(options);
      JavaCompiler.CompilationTask task =
          compiler.getTask(
              Writer.nullWriter(),
              manager,
              collector,
              all,
              null,
              manager.getJavaFileObjectsFromPaths(files));
      setUp.accept(task);
      boolean succeeded = task.call();
      List<Diagnostic<? extends JavaFileObject>> diagnostics =
          collector.getDiagnostics().stream()
              .filter(diagnostic -> diagnostic.getKind() != Diagnostic.Kind.NOTE)
              .toList();
      assertThat(succeeded)
          .as("success, given %s", diagnostics)
          .isEqualTo(diagnostics.stream().noneMatch(d -> d.getKind() == Diagnostic.Kind.ERROR));
      return diagnostics;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The source text that a diagnostic underlines. */
  static String underlined(Diagnostic<? extends JavaFileObject> diagnostic) {
    try {
      return Files.readString(Path.of(diagnostic.getSource().toUri()))
          .substring((int) diagnostic.getStartPosition(), (int) diagnostic.getEndPosition());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String describe(Diagnostic<? extends JavaFileObject> diagnostic) {
    return describe(
        diagnostic.getSource() == null ? "" : diagnostic.getSource().getName(),
        diagnostic.getLineNumber(),
        diagnostic.getKind() + " " + diagnostic.getMessage(Locale.ROOT));
  }

  private static String describe(String file, long line, String text) {
    return "%s:%03d %s".formatted(new File(file).getName(), line, text);
  }
}
