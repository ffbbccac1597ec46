package dev.spanmint.processor;

import static com.google.testing.compile.CompilationSubject.assertThat;
import static dev.spanmint.processor.Sources.source;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Part of the program comes from class files, as in an incremental build or from a library. */
class SeparateCompilationTest {
  private static final JavaFileObject API =
      source(
          "Api",
          """
          interface Api<T> {
            record Login(String user, @Redact String password) {}
            @Tool(name = "sign_in") @ResultAttribute(key = "shop.a", from = "user") @ResultAttribute(key = "shop.b", from = "user")
            Login signIn(@ConversationId String conversation, Login login, T extra);
            void plain(int count);
          }
          """);
  private static final JavaFileObject BASE =
      source(
          "Base", "@Agent class Base { public String ask(String question) { return question; } }");
  private static final JavaFileObject MORE =
      source("More", "interface More extends Api<String> { @Step void more(); }");
  private static final JavaFileObject SUB =
      source("Sub", "class Sub extends Base { @Tool void tool() {} }");

  @TempDir Path classes;

  @Test
  void incrementalOutputIsThatOfACleanBuild() throws IOException {
    Map<String, String> clean = build(Sources.javac(), SUB, MORE, API, BASE).sources();
    build(Sources.javac(), API, BASE).writeClasses(classes);

    Map<String, String> incremental = build(Sources.javacWith(classes), MORE, SUB).sources();

    assertThat(incremental).hasSize(6);
    assertThat(clean).containsAllEntriesOf(incremental);
  }

  @Test
  void aClassThatALibraryLacksIsNamed() throws IOException {
    build(
            Sources.javac(),
            source("Gone", "class Gone {}"),
            source("Lib", "class Lib { @Tool void take(Gone gone) {} }"))
        .writeClasses(classes);
    Files.delete(classes.resolve("app/Gone.class"));

    Compilation compilation =
        Sources.javacWith(classes)
            .compile(source("User", "class User extends Lib { @Agent void ask() {} }"));

    assertThat(compilation).hadErrorCount(1);
    assertThat(compilation)
        .hadErrorContaining("[MissingDependency] The code generated for User needs app.Gone");
  }

  private static Build build(Compiler javac, JavaFileObject... sources) {
    // Maven and Gradle both compile with debug information by default.
    Compilation compilation = javac.withOptions("-g").compile(sources);
    assertThat(compilation).succeededWithoutWarnings();
    return Build.of(compilation);
  }
}
