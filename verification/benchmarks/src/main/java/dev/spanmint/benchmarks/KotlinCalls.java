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

    Comparison.header("Java wrapper", "Kotlin plugin");
    for (String call : List.of("tool", "chat", "turn")) {
      Comparison.row(call, side(call, ""), side(call, classes.toString()));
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

  private static Jmh side(String call, String kotlinClasses) {
    return new Jmh(
        CallBenchmark.class,
        call,
        Map.of("tracing", Tracing.SPANMINT, "mode", Mode.SAMPLED, "kotlinClasses", kotlinClasses));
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
