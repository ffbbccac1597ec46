package dev.spanmint.processor;

import static com.google.testing.compile.CompilationSubject.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;

/** Pins the generated text. Run with {@code -Dgolden.refresh} to rewrite the expected files. */
class GoldenTest {
  private static final Path EXPECTED = Path.of("src/test/resources/golden/expected");

  @Test
  void generatesTheExpectedText() throws IOException {
    Compilation compilation =
        Sources.javac()
            .withOptions("-Xlint:all")
            .compile(
                Stream.of("WeatherAgent", "Library", "Acme")
                    .map(name -> JavaFileObjects.forResource("golden/source/" + name + ".java"))
                    .toList());
    assertThat(compilation).succeededWithoutWarnings();

    Map<String, String> generated = new TreeMap<>();
    for (JavaFileObject file : compilation.generatedSourceFiles()) {
      String name = Path.of(file.getName()).getFileName().toString();
      generated.put(name, file.getCharContent(true).toString());
      if (System.getProperty("golden.refresh") != null) {
        Files.writeString(EXPECTED.resolve(name), generated.get(name));
      }
    }
    assertThat(generated).isEqualTo(expected());
  }

  private static Map<String, String> expected() throws IOException {
    Map<String, String> expected = new TreeMap<>();
    try (Stream<Path> files = Files.list(EXPECTED)) {
      for (Path file : files.toList()) {
        expected.put(file.getFileName().toString(), Files.readString(file).replace("\r\n", "\n"));
      }
    }
    return expected;
  }
}
