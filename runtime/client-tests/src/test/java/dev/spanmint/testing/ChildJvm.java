package dev.spanmint.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.opentelemetry.sdk.autoconfigure.spi.AutoConfigurationCustomizerProvider;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/** Runs a test's main class in a JVM of its own, and returns the lines that it printed. */
public final class ChildJvm {
  private ChildJvm() {}

  /** Runs under the OpenTelemetry Java agent, set up to contact nothing. */
  public static List<String> underAgent(Path folder, Class<?> main, String argument)
      throws IOException, InterruptedException {
    List<String> options = new ArrayList<>();
    options.add("-javaagent:target/dependency/opentelemetry-javaagent.jar");
    options.add("-Dotel.javaagent.extensions=" + extension(folder));
    for (String signal : List.of("traces", "metrics", "logs")) {
      options.add("-Dotel." + signal + ".exporter=none");
    }
    for (String cloud : List.of("aws", "gcp", "azure", "cloudfoundry")) {
      options.add("-Dotel.resource.providers." + cloud + ".enabled=false");
    }
    return run(folder, options, main, argument);
  }

  public static List<String> run(Path folder, List<String> options, Class<?> main, String argument)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName(), argument));
    Path out = folder.resolve("out");
    Path errors = folder.resolve("errors");
    Process child =
        new ProcessBuilder(command)
            .redirectOutput(out.toFile())
            .redirectError(errors.toFile())
            .start();
    try {
      assertThat(child.waitFor(10, TimeUnit.MINUTES)).as("ended in time").isTrue();
    } finally {
      child.destroyForcibly();
    }
    assertThat(child.exitValue()).as(Files.readString(errors)).isZero();
    return Files.readAllLines(out);
  }

  private static Path extension(Path folder) throws IOException {
    Path jar = folder.resolve("extension.jar");
    String printer = SpanPrinter.class.getName();
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        InputStream code = SpanPrinter.class.getResourceAsStream("SpanPrinter.class")) {
      out.putNextEntry(new JarEntry(printer.replace('.', '/') + ".class"));
      code.transferTo(out);
      out.putNextEntry(
          new JarEntry("META-INF/services/" + AutoConfigurationCustomizerProvider.class.getName()));
      out.write(printer.getBytes(StandardCharsets.UTF_8));
    }
    return jar;
  }
}
