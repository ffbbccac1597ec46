package dev.spanmint.processor;

import static dev.spanmint.processor.Sources.source;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.JavaFileObjects;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModulesTest {
  @TempDir Path directory;

  @Test
  void generatedCodeIsSilentInAModule() throws IOException {
    List<File> modules = new ArrayList<>();
    StringBuilder requires = new StringBuilder();
    for (File library : Sources.LIBRARIES) {
      Path jar =
          library.isDirectory() ? jarOf(library, "library" + modules.size()) : library.toPath();
      modules.add(jar.toFile());
      ModuleFinder.of(jar)
          .findAll()
          .forEach(each -> requires.append("requires " + each.descriptor().name() + ";"));
    }
    JavaFileObject descriptor =
        JavaFileObjects.forSourceString(
            "module-info",
            "@SuppressWarnings(\"requires-automatic\") module app { exports app; "
                + requires
                + "}");
    JavaFileObject agent =
        source(
            "Desk",
            """
            @SuppressWarnings("exports") @Agent public class Desk implements Serializable {
              private static final long serialVersionUID = 1;
              public record Order(int id) {}
              public Desk() {}
              public String ask(@ConversationId String conversation) { return ""; }
              @Deprecated(forRemoval = true) @Tool public void old(Order order) {}
              public interface Api { @Deprecated @Tool void go(); }
              @AttributeSet("shop") public interface Keys { String id(); }
            }
            """);

    String output = compile(modules, Sources.write(directory.resolve("in"), descriptor, agent));

    assertThat(output).isEmpty();
    assertThat(directory.resolve("out/app/TracedDesk.class")).exists();
  }

  private String compile(List<File> modules, List<Path> sources) throws IOException {
    Path out = Files.createDirectory(directory.resolve("out"));
    return Sources.compileFiles(
        sources,
        "-Xlint:all",
        "-Werror",
        "--module-path",
        Sources.path(modules),
        "-cp",
        "",
        "-d",
        out.toString());
  }

  /** Within a reactor build, a sibling module may not have been packaged. */
  private Path jarOf(File classes, String name) {
    Path jar = directory.resolve(name + ".jar");
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar.toString(), "-C", classes.getPath(), ".");
    return jar;
  }
}
