package dev.spanmint.benchmarks;

import dev.spanmint.Spanmint;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One tool call, one priced chat call, and a turn of four spans. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class CallBenchmark {
  @Param public Tracing tracing;
  @Param public Mode mode;

  /** Where the Kotlin form of the program is, to measure that instead. */
  @Param("")
  public String kotlinClasses;

  private Assistance assistant;

  @Setup
  public void setUp() {
    assistant =
        kotlinClasses.isEmpty()
            ? tracing.assistant(mode.openTelemetry(), mode.metrics)
            : KotlinCalls.load(
                Path.of(kotlinClasses),
                Spanmint.builder(mode.openTelemetry()).metrics(mode.metrics).build());
  }

  @Benchmark
  public Object tool() {
    return assistant.weather("Cairo");
  }

  @Benchmark
  public Object chat() {
    return assistant.chat("Is it sunny?");
  }

  @Benchmark
  public Object turn() {
    return assistant.ask("conversation-1", "Is it sunny?");
  }
}
