package dev.spanmint.springboot.metrics;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.MeterRegistry;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.logs.LoggerProvider;
import io.opentelemetry.api.metrics.MeterProvider;
import io.opentelemetry.api.trace.TracerProvider;
import io.opentelemetry.context.propagation.ContextPropagators;
import java.util.function.Supplier;

/**
 * Records Spanmint's metrics in a Micrometer registry. Boot has a bean of this type, which the
 * configured {@code Spanmint} uses. One that you declare yourself can too:
 *
 * <pre>{@code
 * @Bean
 * Spanmint spanmint(OpenTelemetry openTelemetry, MicrometerMetrics metrics) {
 *   return Spanmint.create(metrics.addTo(openTelemetry));
 * }
 * }</pre>
 *
 * <p>Durations are timers, and other meters have no unit in their names: in Prometheus the cost is
 * {@code spanmint_client_cost_total}. An absent attribute is an empty tag. Where a framework has a
 * meter of the same name, Spanmint's starts with {@code spanmint.} in place of {@code gen_ai.}: the
 * token usage beside Spring AI, and that and the operation duration beside LangChain4j's Micrometer
 * listener.
 */
public final class MicrometerMetrics {
  private static final String SCOPE = "dev.spanmint";

  private final RegistryMeter meter;

  MicrometerMetrics(Supplier<MeterRegistry> registry) {
    meter = new RegistryMeter(registry);
  }

  /** Returns metrics that go to this registry. */
  public static MicrometerMetrics of(MeterRegistry registry) {
    requireNonNull(registry, "registry");
    return new MicrometerMetrics(() -> registry);
  }

  /**
   * Returns an {@code OpenTelemetry} that is this one, but for Spanmint's metrics. One that records
   * metrics itself, such as an SDK with a metric reader, is returned as it is and keeps them, so
   * nothing is counted twice.
   */
  @SuppressWarnings("ReferenceEquality") // An SDK with no reader hands out this very builder.
  public OpenTelemetry addTo(OpenTelemetry openTelemetry) {
    if (openTelemetry.meterBuilder(SCOPE) != MeterProvider.noop().meterBuilder(SCOPE)) {
      return openTelemetry;
    }
    return new WithMeters(
        openTelemetry, scope -> SCOPE.equals(scope) ? meter : openTelemetry.meterBuilder(scope));
  }

  private record WithMeters(OpenTelemetry rest, MeterProvider meters) implements OpenTelemetry {
    @Override
    public MeterProvider getMeterProvider() {
      return meters;
    }

    @Override
    public TracerProvider getTracerProvider() {
      return rest.getTracerProvider();
    }

    @Override
    public LoggerProvider getLogsBridge() {
      return rest.getLogsBridge();
    }

    @Override
    public ContextPropagators getPropagators() {
      return rest.getPropagators();
    }

    /** Spanmint reads the SDK's limits from its description. */
    @Override
    public String toString() {
      return rest.toString();
    }
  }
}
