package dev.spanmint.benchmarks;

import dev.spanmint.Spanmint;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A function that the Kotlin plugin traced, against the Java wrapper of the same function. */
final class KotlinCalls {
  private KotlinCalls() {}

  static void againstJava(KotlinCompilation compiler) throws Exception {
    Path classes = compiler.assistant();
    List<String> java = spansOf(TracedAssistant::new);
    List<String> kotlin = spansOf(spanmint -> load(classes, spanmint));
    if (!kotlin.equals(java)) {
      throw new IllegalStateException("Kotlin records " + kotlin + ", and Java " + java);
    }

    Table.header("Call", "Mode", "Java wrapper", "Kotlin plugin", "Ratio of time, bytes");
    for (Mode mode : List.of(Mode.SAMPLED, Mode.UNSAMPLED)) {
      for (String call : List.of("tool", "chat", "turn")) {
        Jmh.Score wrapper = measure(call, mode, "");
        Jmh.Score plugin = measure(call, mode, classes.toString());
        Table.row(call, Table.words(mode), wrapper, plugin, plugin.over(wrapper));
      }
    }
  }

  static Assistance load(Path classes, Spanmint spanmint) {
    try {
      return new URLClassLoader(new URL[] {classes.toUri().toURL()})
          .loadClass("dev.spanmint.benchmarks.KotlinAssistant")
          .asSubclass(Assistance.class)
          .getConstructor(Spanmint.class)
          .newInstance(spanmint);
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Jmh.Score measure(String call, Mode mode, String kotlinClasses) throws Exception {
    Map<String, Object> parameters =
        Map.of("tracing", Tracing.SPANMINT, "mode", mode, "kotlinClasses", kotlinClasses);
    return Jmh.run(CallBenchmark.class, call, parameters, 1, List.of());
  }

  private static List<String> spansOf(Function<Spanmint, Assistance> assistant) {
    InMemorySpanExporter spans = InMemorySpanExporter.create();
    SdkTracerProvider tracing =
        SdkTracerProvider.builder().addSpanProcessor(SimpleSpanProcessor.create(spans)).build();
    assistant
        .apply(Spanmint.create(OpenTelemetrySdk.builder().setTracerProvider(tracing).build()))
        .ask("c", "Sunny?");
    return spans.getFinishedSpanItems().stream()
        .map(span -> span.getName() + span.getAttributes().toBuilder().build())
        .toList();
  }
}
