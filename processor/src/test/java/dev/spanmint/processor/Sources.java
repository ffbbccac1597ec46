package dev.spanmint.processor;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import dev.spanmint.Spanmint;
import dev.spanmint.annotations.Agent;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.context.Context;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.assertj.core.api.Assertions;
import org.jspecify.annotations.Nullable;

/** Makes the source files of tests, and the compiler for them. */
final class Sources {
  /** What a user has on the class path. */
  static final List<File> LIBRARIES =
      Stream.concat(
              Stream.of(
                      Agent.class,
                      Spanmint.class,
                      OpenTelemetry.class,
                      Context.class,
                      JsonFactory.class,
                      Nullable.class,
                      Assertions.class)
                  .map(Sources::locationOf),
              openTelemetryCommon())
          .toList();

  private static final String IMPORTS =
      Stream.of(
              "dev.spanmint.*",
              "dev.spanmint.annotations.*",
              "dev.spanmint.annotations.Flow",
              "java.io.*",
              "java.util.*",
              "java.util.concurrent.*",
              "java.util.stream.*",
              "static org.assertj.core.api.Assertions.*")
          .map(name -> "import " + name + ";")
          .collect(joining(" "));

  private Sources() {}

  /** A file with the usual imports. An unqualified name is in the package {@code app}. */
  static JavaFileObject source(String name, String body) {
    String qualified = name.contains(".") ? name : "app." + name;
    String packageName = qualified.substring(0, qualified.lastIndexOf('.'));
    return JavaFileObjects.forSourceString(
        qualified, "package " + packageName + "; " + IMPORTS + "\n" + body);
  }

  /** What {@link Program} runs: statements that have a {@code spanmint}, and AssertJ. */
  static JavaFileObject main(String statements) {
    return source(
        "Main",
        "public final class Main { private Main() {} public static void run(Spanmint spanmint)"
            + " throws Throwable {\n"
            + statements
            + "}}");
  }

  /** The real javac with the processor, behind any others. */
  static Compiler javac(Processor... others) {
    return Compiler.javac()
        .withClasspath(LIBRARIES)
        .withProcessors(
            Stream.concat(Stream.of(others), Stream.of(new SpanmintProcessor())).toList());
  }

  /** The same, with one more entry on the class path. */
  static Compiler javacWith(Path library) {
    return javac().withClasspath(librariesAnd(library.toFile()));
  }

  static List<File> librariesAnd(File library) {
    return Stream.concat(LIBRARIES.stream(), Stream.of(library)).toList();
  }

  static String path(List<File> entries) {
    return entries.stream().map(File::getPath).collect(joining(File.pathSeparator));
  }

  /** Saves the sources for a compiler that wants real files. */
  static List<Path> write(Path directory, JavaFileObject... sources) throws IOException {
    List<Path> files = new ArrayList<>();
    for (JavaFileObject source : sources) {
      Path file = directory.resolve(source.getName().replaceFirst("^.*/golden/", ""));
      Files.createDirectories(file.getParent());
      files.add(Files.writeString(file, source.getCharContent(true)));
    }
    return files;
  }

  /** Runs javac and the processor on real files, and returns what it printed. */
  static String compileFiles(List<Path> sources, String... options) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    StringWriter output = new StringWriter();
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
      JavaCompiler.CompilationTask task =
          javac.getTask(
              output,
              files,
              null,
              List.of(options),
              null,
              files.getJavaFileObjectsFromPaths(sources));
      task.setProcessors(List.of(new SpanmintProcessor()));
      task.call();
    }
    return output.toString();
  }

  /** A jar that the API needs, and that OpenTelemetry 1.49 does not have. */
  private static Stream<File> openTelemetryCommon() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(File::new)
        .filter(jar -> jar.getName().startsWith("opentelemetry-common-"));
  }

  static File locationOf(Class<?> type) {
    try {
      return new File(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
