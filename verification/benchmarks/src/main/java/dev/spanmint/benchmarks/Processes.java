package dev.spanmint.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Times whole JVMs, in turns, so that a slow spell of the machine falls on all alike. */
final class Processes {
  private Processes() {}

  /** Returns each command's time in each round, in milliseconds. */
  static double[][] byTurns(int rounds, List<List<String>> commands)
      throws IOException, InterruptedException {
    double[][] times = new double[commands.size()][rounds];
    for (int round = 0; round < rounds; round++) {
      for (int i = 0; i < times.length; i++) {
        long start = System.nanoTime();
        if (new ProcessBuilder(commands.get(i)).inheritIO().start().waitFor() != 0) {
          throw new IOException("Failed: " + commands.get(i));
        }
        times[i][round] = (System.nanoTime() - start) / 1e6;
      }
    }
    return times;
  }

  static String tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  /**
   * Returns the entries of this class path whose file names match, without the peers' many jars.
   */
  static String classPath(String fileNames) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getProperty("java.class.path"))
        .filter(entry -> Path.of(entry).getFileName().toString().matches(fileNames))
        .collect(Collectors.joining(File.pathSeparator));
  }
}
