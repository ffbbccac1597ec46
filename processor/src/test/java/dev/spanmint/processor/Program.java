package dev.spanmint.processor;

import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import dev.spanmint.Spanmint;
import dev.spanmint.SpanmintBuilder;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.util.function.UnaryOperator;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/** Compiled sources, whose {@code app.Main} can be run against the real SDK. */
record Program(ClassLoader classes) {

  /** Compiles under {@code -Xlint:all}, and fails on any diagnostic. */
  static Program compile(JavaFileObject... sources) {
    return compile(Sources.javac(), "-Xlint:all", sources);
  }

  /** For sources with other libraries' annotations, which javac warns that nobody claimed. */
  static Program compileWithUnclaimed(JavaFileObject... sources) {
    return compile(Sources.javac(), "-Xlint:all,-processing", sources);
  }

  static Program compile(Compiler compiler, String lint, JavaFileObject... sources) {
    Compilation compilation = compiler.withOptions(lint, "-parameters").compile(sources);
    assertThat(compilation).succeededWithoutWarnings();
    return new Program(new GeneratedClasses(compilation));
  }

  Trace run() {
    return run(builder -> builder);
  }

  Trace runCapturing() {
    return run(builder -> builder.captureContent(true));
  }

  Trace run(UnaryOperator<SpanmintBuilder> settings) {
    InMemorySpanExporter exporter = InMemorySpanExporter.create();
    SdkTracerProvider tracing =
        SdkTracerProvider.builder().addSpanProcessor(SimpleSpanProcessor.create(exporter)).build();
    try (OpenTelemetrySdk sdk = OpenTelemetrySdk.builder().setTracerProvider(tracing).build()) {
      runWith(settings.apply(Spanmint.builder(sdk)).build());
      return new Trace(exporter.getFinishedSpanItems());
    }
  }

  void runWith(Spanmint spanmint) {
    try {
      load("app.Main").getMethod("run", Spanmint.class).invoke(null, spanmint);
    } catch (InvocationTargetException e) {
      throw new AssertionError("The program failed", e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("There is no app.Main.run", e);
    }
  }

  Class<?> load(String name) throws ClassNotFoundException {
    return classes.loadClass(name);
  }

  private static final class GeneratedClasses extends ClassLoader {
    private final Compilation compilation;

    GeneratedClasses(Compilation compilation) {
      super(Program.class.getClassLoader());
      this.compilation = compilation;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      JavaFileObject file =
          compilation
              .generatedFile(StandardLocation.CLASS_OUTPUT, name.replace('.', '/') + ".class")
              .orElseThrow(() -> new ClassNotFoundException(name));
      try (InputStream in = file.openInputStream()) {
        byte[] bytes = in.readAllBytes();
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
