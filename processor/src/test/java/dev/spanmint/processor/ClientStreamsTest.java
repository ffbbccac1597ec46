package dev.spanmint.processor;

import static com.google.testing.compile.CompilationSubject.assertThat;
import static com.google.testing.compile.Compiler.javac;
import static com.google.testing.compile.JavaFileObjects.forSourceLines;

import com.google.testing.compile.Compilation;
import javax.tools.JavaFileObject;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The adapters' own tests run the code that is generated for these results. */
class ClientStreamsTest {
  @ParameterizedTest
  @CsvSource({
    "anthropic, StreamResponse",
    "anthropic, AsyncStreamResponse",
    "openai, StreamResponse",
    "openai, AsyncStreamResponse"
  })
  void aMissingAdapterIsNamed(String client, String type) {
    String http = "com." + client + ".core.http";
    JavaFileObject stream =
        forSourceLines(
            http + "." + type, "package " + http + ";", "public interface " + type + "<T> {}");
    JavaFileObject agent =
        forSourceLines(
            "app.Writer",
            "package app;",
            "class Writer {",
            "  @dev.spanmint.annotations.Agent " + http + "." + type + "<String> write() {",
            "    return null;",
            "  }",
            "}");

    Compilation compilation =
        javac().withProcessors(new SpanmintProcessor()).compile(stream, agent);

    assertThat(compilation).hadErrorCount(1);
    assertThat(compilation)
        .hadErrorContaining("Add the dependency dev.spanmint:spanmint-" + client + ".")
        .inFile(agent)
        .onLineContaining("write()");
  }
}
