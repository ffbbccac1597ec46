package dev.spanmint.processor;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shows how compile time grows with the number of agents. It runs only when named. */
class ScaleBenchmark {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final String TOOLS =
      IntStream.range(0, 5)
          .mapToObj(
              "@Tool String tool%d(@ToolCallId String id, Query query) { return id; }\n"::formatted)
          .collect(joining());

  @TempDir Path folder;

  @Test
  void hundredAndThousandAgents() throws IOException {
    compile(100); // Warms the JVM.
    long hundred = compile(100);
    long thousand = compile(1_000);

    System.out.printf(
        "100 agents %d ms, 1,000 agents %d ms: %.1f times%n",
        hundred / 1_000_000, thousand / 1_000_000, (double) thousand / hundred);
  }

  /** Returns the CPU time, in nanoseconds, of generating and compiling from and to real files. */
  private long compile(int agents) throws IOException {
    Path build = Files.createTempDirectory(folder, "build");
    var sources =
        Sources.write(
            build,
            IntStream.range(0, agents)
                .mapToObj(ScaleBenchmark::agent)
                .toArray(JavaFileObject[]::new));
    long start = THREADS.getCurrentThreadCpuTime();
    String output =
        Sources.compileFiles(
            sources, "-cp", Sources.path(Sources.LIBRARIES), "-d", build.toString());
    long nanos = THREADS.getCurrentThreadCpuTime() - start;

    assertThat(output).isEmpty();
    assertThat(build.resolve("app/TracedAgent" + (agents - 1) + ".class")).exists();
    return nanos;
  }

  private static JavaFileObject agent(int number) {
    return Sources.source(
        "Agent" + number,
        """
        @Agent class Agent%d {
          record Query(String text, int page) {}
          public String ask(@ConversationId String id, @Attribute("shop.tier") String tier) { return id; }
          %s
        }
        """
            .formatted(number, TOOLS));
  }
}
