package dev.spanmint.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.runner.RunnerException;

/** The cost of a call, against hand-written code and against other annotations. */
final class Calls {
  private static final List<String> CALLS = List.of("tool", "chat", "turn");

  private final Path agentJar;

  Calls(Path agentJar) {
    this.agentJar = agentJar;
  }

  void againstHand(Mode... modes) throws RunnerException {
    Comparison.header("By hand", "Spanmint");
    for (Mode mode : modes) {
      for (String call : mode == Mode.NOOP ? List.of("turn") : CALLS) {
        Comparison.row(
            call + ", " + Table.words(mode),
            side(Tracing.BY_HAND, mode, call, 1),
            side(Tracing.SPANMINT, mode, call, 1));
      }
    }
  }

  void onTwoThreads() throws RunnerException {
    Comparison.header("By hand", "Spanmint");
    Comparison.row(
        "turn, " + Table.words(Mode.SAMPLED_METRICS),
        side(Tracing.BY_HAND, Mode.SAMPLED_METRICS, "turn", 2),
        side(Tracing.SPANMINT, Mode.SAMPLED_METRICS, "turn", 2));
  }

  void againstPeers() throws RunnerException {
    Comparison.header("The peer", "Spanmint");
    for (Tracing peer :
        List.of(Tracing.WITH_SPAN_ASPECT, Tracing.WITH_SPAN_AGENT, Tracing.OBSERVED)) {
      Comparison.row(
          "tool, " + Table.words(peer),
          side(peer, Mode.SAMPLED, "tool", 1),
          side(Tracing.SPANMINT, Mode.SAMPLED, "tool", 1));
    }
  }

  static void capture() throws RunnerException {
    Comparison.header("An argument at the limit", "One of 10 MB");
    Comparison.row(
        "tool, captured",
        new Jmh(CaptureBenchmark.class, "tool", Map.of("characters", 32_768)),
        new Jmh(CaptureBenchmark.class, "tool", Map.of("characters", 10_000_000)));
  }

  private Jmh side(Tracing tracing, Mode mode, String call, int threads) {
    return new Jmh(
        CallBenchmark.class,
        call,
        Map.of("tracing", tracing, "mode", mode),
        threads,
        tracing == Tracing.WITH_SPAN_AGENT ? agentOptions() : List.of());
  }

  /** The agent must contact nothing: no exporter, and no cloud's metadata service. */
  private List<String> agentOptions() {
    List<String> options =
        new ArrayList<>(
            List.of(
                "-javaagent:" + agentJar,
                "-Xshare:off",
                "-Dotel.javaagent.logging=none",
                "-Dotel.traces.sampler=always_on"));
    List.of("traces", "metrics", "logs")
        .forEach(signal -> options.add("-Dotel." + signal + ".exporter=none"));
    List.of("aws", "gcp", "azure", "cloudfoundry")
        .forEach(cloud -> options.add("-Dotel.resource.providers." + cloud + ".enabled=false"));
    return options;
  }
}
