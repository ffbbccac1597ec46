package dev.spanmint.agentextension;

import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.spi.AutoConfigurationCustomizer;
import io.opentelemetry.sdk.autoconfigure.spi.AutoConfigurationCustomizerProvider;
import io.opentelemetry.sdk.autoconfigure.spi.internal.AutoConfigureListener;

/** What the agent loads from the jar that {@code otel.javaagent.extensions} names. */
public final class SpanmintExtension
    implements AutoConfigurationCustomizerProvider, AutoConfigureListener {
  private final Ledgers ledgers = new Ledgers();

  /** Is called by the agent. */
  public SpanmintExtension() {}

  @Override
  public void customize(AutoConfigurationCustomizer configuration) {
    ledgers.watchForApplications();
    configuration.addTracerProviderCustomizer(
        (tracing, settings) -> tracing.addSpanProcessor(new ModelSpanProcessor(ledgers)));
  }

  @Override
  public void afterAutoConfigure(OpenTelemetrySdk sdk) {
    ledgers.recordTo(sdk);
  }
}
