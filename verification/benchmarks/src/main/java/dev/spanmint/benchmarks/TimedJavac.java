package dev.spanmint.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import javax.tools.ToolProvider;

/**
 * javac in a JVM that notes its own CPU time, which Java cannot ask of a process that has ended.
 */
public final class TimedJavac {
  private TimedJavac() {}

  /** Takes a file to add the milliseconds to, and then javac's arguments. */
  public static void main(String[] args) throws IOException {
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    String[] options = Arrays.copyOfRange(args, 1, args.length);
    if (ToolProvider.getSystemJavaCompiler().run(null, null, messages, options) != 0) {
      throw new IOException(messages.toString(UTF_8));
    }
    long millis = ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
    Files.writeString(Path.of(args[0]), millis + "\n", APPEND);
  }
}
