package dev.spanmint.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.CompilationSubject;
import com.google.testing.compile.Compiler;
import dev.spanmint.Spanmint;
import dev.spanmint.SpanmintBuilder;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.function.UnaryOperator;
import javax.tools.JavaFileObject;

/**
 * Compiled sources, whose {@code app.Main} can be run against the real SDK.
 *
 * @param builds the classes from each compiler that built it, javac's first
 */
record Program(List<ClassLoader> builds) {

  /** Compiles with javac, which must be silent, and with ecj, which must generate the same text. */
  static Program compile(JavaFileObject... sources) {
    return compileWithBoth("-Xlint:all", sources);
  }

  /** For sources with other libraries' annotations, which javac warns that nobody claimed. */
  static Program compileWithUnclaimed(JavaFileObject... sources) {
    return compileWithBoth("-Xlint:all,-processing", sources);
  }

  /** Compiles with a javac that is set up otherwise, and fails on any diagnostic. */
  static Program compile(Compiler javac, JavaFileObject... sources) {
    return new Program(
        List.of(Build.of(silently(javac, "-Xlint:all,-processing", sources)).classLoader()));
  }

  private static Program compileWithBoth(String lint, JavaFileObject... sources) {
    Build javac = Build.of(silently(Sources.javac(), lint, sources));
    Ecj.Result ecj = Ecj.compile(sources);
    assertThat(ecj.errors()).as("ecj's errors").isEmpty();
    javac
        .sources()
        .forEach(
            (name, text) ->
                assertThat(ecj.build().sources().get(name)).as("from ecj").isEqualTo(text));
    return new Program(List.of(javac.classLoader(), ecj.build().classLoader()));
  }

  private static Compilation silently(Compiler javac, String lint, JavaFileObject... sources) {
    Compilation compilation = javac.withOptions(lint, "-parameters").compile(sources);
    CompilationSubject.assertThat(compilation).succeededWithoutWarnings();
    return compilation;
  }

  Trace run() {
    return run(builder -> builder);
  }

  Trace runCapturing() {
    return run(builder -> builder.captureContent(true));
  }

  /** Runs each build, and returns the spans on which they agree. */
  Trace run(UnaryOperator<SpanmintBuilder> settings) {
    List<Trace> traces = builds.stream().map(classes -> trace(classes, settings)).toList();
    traces.forEach(trace -> assertThat(trace.paths()).isEqualTo(traces.get(0).paths()));
    return traces.get(0);
  }

  void runWith(Spanmint spanmint) {
    builds.forEach(classes -> runMain(classes, spanmint));
  }

  Class<?> load(String name) throws ClassNotFoundException {
    return builds.get(0).loadClass(name);
  }

  private static Trace trace(ClassLoader classes, UnaryOperator<SpanmintBuilder> settings) {
    InMemorySpanExporter exporter = InMemorySpanExporter.create();
    SdkTracerProvider tracing =
        SdkTracerProvider.builder().addSpanProcessor(SimpleSpanProcessor.create(exporter)).build();
    try (OpenTelemetrySdk sdk = OpenTelemetrySdk.builder().setTracerProvider(tracing).build()) {
      runMain(classes, settings.apply(Spanmint.builder(sdk)).build());
      return new Trace(exporter.getFinishedSpanItems());
    }
  }

  private static void runMain(ClassLoader classes, Spanmint spanmint) {
    try {
      classes.loadClass("app.Main").getMethod("run", Spanmint.class).invoke(null, spanmint);
    } catch (InvocationTargetException e) {
      throw new AssertionError("The program failed", e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("There is no app.Main.run", e);
    }
  }
}
