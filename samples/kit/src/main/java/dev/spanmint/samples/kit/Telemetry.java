package dev.spanmint.samples.kit;

import dev.spanmint.sdk.TraceFileExporter;
import dev.spanmint.sdk.TraceTreeExporter;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdkBuilder;
import io.opentelemetry.sdk.autoconfigure.spi.ConfigProperties;
import io.opentelemetry.sdk.trace.SdkTracerProviderBuilder;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The OpenTelemetry SDK as the standard {@code OTEL_*} variables configure it, with two changes: a
 * signal that has neither an exporter nor an endpoint is sent nowhere, and traces that are sent
 * nowhere are printed as trees. Closing the SDK flushes it.
 */
public final class Telemetry {
  private static final String TRACES_EXPORTER = "otel.traces.exporter";

  /** Marks that the exporter is "none" by our default, and not by the user's choice. */
  private static final String PRINT_TREES = "sample.print.trees";

  private Telemetry() {}

  /** Starts the SDK, with trees going to standard output. */
  public static OpenTelemetrySdk start(String serviceName) {
    return configure(serviceName, TraceTreeExporter.create()).build().getOpenTelemetrySdk();
  }

  /** The set-up of {@link #start}, for a sample that adds to it or prints trees elsewhere. */
  public static AutoConfiguredOpenTelemetrySdkBuilder configure(
      String serviceName, SpanExporter trees) {
    return AutoConfiguredOpenTelemetrySdk.builder()
        // Each sample closes the SDK itself.
        .disableShutdownHook()
        // The JDK's sender speaks HTTP, but not gRPC.
        .addPropertiesSupplier(
            () ->
                Map.of(
                    "otel.service.name",
                    serviceName,
                    "otel.exporter.otlp.protocol",
                    "http/protobuf"))
        .addPropertiesCustomizer(Telemetry::silenceUnconfiguredSignals)
        .addTracerProviderCustomizer(Telemetry::addTraceFile)
        .addTracerProviderCustomizer(
            (tracing, config) ->
                config.getBoolean(PRINT_TREES, false)
                    ? tracing.addSpanProcessor(SimpleSpanProcessor.create(trees))
                    : tracing);
  }

  /** Where {@link #start} would send spans, for a framework that builds the SDK itself. */
  public static SpanExporter spanExporter() {
    List<SpanExporter> chosen = new ArrayList<>();
    // The SDK's choice of exporters can be had only by building one, which gets idle ones instead.
    configure("unused", SpanExporter.composite())
        .addSpanExporterCustomizer(
            (exporter, config) -> {
              chosen.add(exporter);
              return SpanExporter.composite();
            })
        .addTracerProviderCustomizer(
            (tracing, config) -> {
              if (config.getBoolean(PRINT_TREES, false)) {
                chosen.add(TraceTreeExporter.create());
              }
              return tracing;
            })
        .build()
        .getOpenTelemetrySdk()
        .close();
    return SpanExporter.composite(chosen);
  }

  /** {@code -Dreport} sets {@code SPANMINT_TRACE_FILE}, which Spring Boot reads by itself. */
  private static SdkTracerProviderBuilder addTraceFile(
      SdkTracerProviderBuilder tracing, ConfigProperties config) {
    String file = config.getString("spanmint.trace.file", "");
    return file.isBlank()
        ? tracing
        : tracing.addSpanProcessor(
            SimpleSpanProcessor.create(TraceFileExporter.create(Path.of(file))));
  }

  /** Left alone, the SDK would send each signal to a collector on localhost. */
  private static Map<String, String> silenceUnconfiguredSignals(ConfigProperties config) {
    Map<String, String> overrides = new HashMap<>();
    for (String signal : List.of("traces", "metrics", "logs")) {
      String exporter = "otel." + signal + ".exporter";
      if (List.of(
              exporter, "otel.exporter.otlp.endpoint", "otel.exporter.otlp." + signal + ".endpoint")
          .stream()
          .allMatch(setting -> config.getString(setting, "").isBlank())) {
        overrides.put(exporter, "none");
      }
    }
    overrides.put(PRINT_TREES, String.valueOf(overrides.containsKey(TRACES_EXPORTER)));
    return overrides;
  }
}
