package dev.spanmint.benchmarks;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** One side of a comparison: a benchmark with its parameters. Each run is a JVM of its own. */
record Jmh(
    Class<?> type,
    String method,
    Map<String, Object> parameters,
    int threads,
    List<String> jvmOptions) {

  /** The time and bytes of one call. The time is the best iteration's, since noise only adds. */
  record Score(double nanos, double bytes) {}

  Jmh(Class<?> type, String method, Map<String, Object> parameters) {
    this(type, method, parameters, 1, List.of());
  }

  Score fork() throws RunnerException {
    List<String> options =
        new ArrayList<>(
            List.of("-XX:+UseParallelGC", "-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch"));
    options.addAll(jvmOptions);
    ChainedOptionsBuilder settings =
        new OptionsBuilder()
            .include(type.getName() + "." + method + "$")
            .mode(org.openjdk.jmh.annotations.Mode.AverageTime)
            .timeUnit(TimeUnit.NANOSECONDS)
            .forks(1)
            .threads(threads)
            // With both cores busy, the compiler needs longer.
            .warmupIterations(3 + 2 * threads)
            .warmupTime(TimeValue.milliseconds(300))
            .measurementIterations(20)
            .measurementTime(TimeValue.milliseconds(25))
            .addProfiler(GCProfiler.class)
            .jvmArgs(options.toArray(String[]::new))
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    parameters.forEach((name, value) -> settings.param(name, value.toString()));
    RunResult result = new Runner(settings.build()).runSingle();
    return new Score(
        result.getPrimaryResult().getStatistics().getMin(),
        requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"))
            .getStatistics()
            .getPercentile(50));
  }
}
