package dev.spanmint.samples.kit;

import static java.util.concurrent.TimeUnit.MINUTES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What a sample printed when run in a process of its own, for the samples' tests. */
public record SampleRun(int exitCode, String out, String err) {
  /**
   * Runs {@code main} to its end. Of the {@code OTEL_*} and {@code ANTHROPIC_*} variables it sees
   * only those in {@code environment}, so a developer's own settings send nothing anywhere.
   */
  public static SampleRun of(Class<?> main, Map<String, String> environment, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(List.of("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"));
    command.addAll(List.of("-classpath", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));

    Path out = Files.createTempFile("sample", ".out");
    Path err = Files.createTempFile("sample", ".err");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().keySet().removeIf(name -> name.matches("(OTEL|ANTHROPIC)_.*"));
    builder.environment().putAll(environment);
    Process process = builder.start();
    try {
      if (!process.waitFor(3, MINUTES)) {
        throw new IllegalStateException(main.getName() + " did not end: " + Files.readString(err));
      }
      return new SampleRun(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      process.destroyForcibly().waitFor();
      Files.delete(out);
      Files.delete(err);
    }
  }

  /** The lines of standard output, without what depends on timing: durations, shares and bars. */
  public List<String> untimedLines() {
    return out.lines()
        .map(line -> line.replaceAll(" +[\\d,.]+ ms +\\d+% +[·▌▐█]+", ""))
        .map(line -> line.replaceAll(" +◀ most of the time(: [\\d,]+ ms of its own)?", ""))
        .map(line -> line.replaceAll("(?<=[^\\s│]) {2,}", "  "))
        .toList();
  }
}
