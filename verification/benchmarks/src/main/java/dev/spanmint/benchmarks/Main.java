package dev.spanmint.benchmarks;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Runs the sections that match a pattern, and prints their tables. */
public final class Main {
  private interface Section {
    void run() throws Exception;
  }

  private Main() {}

  /** Takes the build's target folder and the pattern. */
  public static void main(String[] args) throws Exception {
    Path target = Path.of(args[0]);
    Calls calls = new Calls(target.resolve("dependency/opentelemetry-javaagent.jar"));
    Compilation compilation = new Compilation(target.resolve("compilation"));
    KotlinCompilation kotlin = new KotlinCompilation(target.resolve("kotlin-compilation"));

    Map<String, Section> sections = new LinkedHashMap<>();
    sections.put("calls", () -> calls.againstHand(Mode.SAMPLED, Mode.UNSAMPLED, Mode.NOOP));
    sections.put("metrics", () -> calls.againstHand(Mode.SAMPLED_METRICS, Mode.UNSAMPLED_METRICS));
    sections.put("two-threads", calls::onTwoThreads);
    sections.put("peers", calls::againstPeers);
    sections.put("capture", Calls::capture);
    sections.put("launch", Launch::measure);
    sections.put("check", compilation::check);
    sections.put("processor", compilation::processor);
    sections.put("kotlin-calls", () -> KotlinCalls.againstJava(kotlin));
    sections.put("kotlin-compiler", kotlin::plugin);

    if (sections.keySet().stream().noneMatch(name -> name.matches(args[1]))) {
      throw new IllegalArgumentException(
          "-Donly=" + args[1] + " matches none of " + sections.keySet());
    }
    for (Map.Entry<String, Section> section : sections.entrySet()) {
      if (section.getKey().matches(args[1])) {
        System.out.println("\n" + section.getKey() + "\n");
        section.getValue().run();
      }
    }
  }
}
