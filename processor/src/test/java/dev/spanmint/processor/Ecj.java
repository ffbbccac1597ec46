package dev.spanmint.processor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import org.eclipse.jdt.internal.compiler.tool.EclipseCompiler;

/** The Eclipse compiler with the processor. It works on real files only. */
final class Ecj {
  private Ecj() {}

  record Result(List<String> errors, Build build) {}

  static Result compile(JavaFileObject... sources) {
    try {
      Path directory = Files.createTempDirectory("spanmint-ecj");
      try {
        return compile(
            Sources.write(directory.resolve("in"), sources),
            Files.createDirectory(directory.resolve("out")));
      } finally {
        for (Path path : walk(directory)) {
          Files.delete(path);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Result compile(List<Path> sources, Path out) throws IOException {
    JavaCompiler ecj = new EclipseCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (StandardJavaFileManager manager =
        ecj.getStandardFileManager(diagnostics, Locale.ROOT, UTF_8)) {
      List<String> options =
          List.of(
              "-17",
              "-parameters",
              "-encoding",
              "UTF-8",
              "-cp",
              Sources.path(Sources.LIBRARIES),
              "-d",
              out.toString(),
              "-s",
              out.toString());
      JavaCompiler.CompilationTask task =
          ecj.getTask(
              new StringWriter(),
              manager,
              diagnostics,
              options,
              null,
              manager.getJavaFileObjectsFromFiles(sources.stream().map(Path::toFile).toList()));
      task.setProcessors(List.of(new SpanmintProcessor()));
      task.call();
    }
    List<String> errors = new ArrayList<>();
    for (Diagnostic<?> diagnostic : diagnostics.getDiagnostics()) {
      if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
        errors.add(diagnostic.getMessage(Locale.ROOT));
      }
    }
    Map<String, byte[]> files = new TreeMap<>();
    for (Path file : walk(out)) {
      if (Files.isRegularFile(file)) {
        files.put(out.relativize(file).toString().replace('\\', '/'), Files.readAllBytes(file));
      }
    }
    return new Result(errors, new Build(files));
  }

  /** Files come before their directories. */
  private static List<Path> walk(Path directory) throws IOException {
    try (Stream<Path> paths = Files.walk(directory)) {
      return paths.sorted(Comparator.reverseOrder()).toList();
    }
  }
}
