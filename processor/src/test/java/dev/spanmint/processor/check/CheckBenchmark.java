package dev.spanmint.processor.check;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Prints the plugin's share of javac's time on 100,000 lines with no annotation. It runs only when
 * named, so that the JVM is as cold as a build's: {@code -Dtest=CheckBenchmark}.
 */
class CheckBenchmark {
  private static final int CLASSES = 1_000;
  private static final int METHODS = 9;
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private static final String METHOD =
      """
        java.util.Map<String, Integer> count%d(java.util.List<String> words) {
          java.util.Map<String, Integer> counts = new java.util.HashMap<>();
          for (String word : words) {
            if (!word.isBlank() && !java.util.List.of("a", "the").contains(word)) {
              counts.put(word.strip(), counts.getOrDefault(word, 0) + 1);
            }
          }
          counts.values().removeIf(count -> count < words.size() / 10);
          return counts;
        }

      """;

  private long pluginNanos;

  @Test
  void shareOfJavacsTime(@TempDir Path folder) {
    MarkedSources sources = new MarkedSources(folder).options("-proc:none");
    for (int i = 0; i < CLASSES; i++) {
      StringBuilder body = new StringBuilder("class C" + i + " {\n");
      for (int method = 0; method < METHODS; method++) {
        body.append(METHOD.formatted(method));
      }
      body.append(
          "  void trace(Span s) { s.setAttribute(\"shop.c%d.size\", 1).setAttribute(\"user.id\", \"u\"); } }"
              .formatted(i));
      sources.file("C" + i, body.toString());
    }
    sources.file(
        "Last", "class Last { Object k = AttributeKey.longKey(\"mcp.x\"); } // ERROR [Unk");

    long start = THREADS.getCurrentThreadCpuTime();
    sources.with(task -> surroundPlugin((JavacTask) task)).verify();
    long total = THREADS.getCurrentThreadCpuTime() - start;

    System.out.printf(
        "javac %d ms, of which the check %d ms: %.1f%%%n",
        total / 1_000_000, pluginNanos / 1_000_000, 100.0 * pluginNanos / total);
  }

  /** Listeners are called in order, and javac adds the plugin's between these two. */
  private void surroundPlugin(JavacTask task) {
    task.addTaskListener(
        new TaskListener() {
          @Override
          public void started(TaskEvent event) {
            if (event.getKind() == TaskEvent.Kind.COMPILATION) {
              task.addTaskListener(new AfterPlugin());
            }
          }

          @Override
          public void finished(TaskEvent event) {
            pluginNanos -= THREADS.getCurrentThreadCpuTime();
          }
        });
  }

  private class AfterPlugin implements TaskListener {
    @Override
    public void finished(TaskEvent event) {
      pluginNanos += THREADS.getCurrentThreadCpuTime();
    }
  }
}
