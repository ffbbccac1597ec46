package dev.spanmint.springboot;

import dev.spanmint.spi.ForeignSpans;
import io.micrometer.common.KeyValue;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.tracing.handler.TracingObservationHandler.TracingContext;
import io.micrometer.tracing.otel.bridge.OtelSpan;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Span;

/**
 * Keeps an open HTTP call or database connection from withholding an agent's totals. A span of
 * Micrometer's says only at its end whether it is a model call, but its observation says at once.
 */
final class OtherObservations implements ObservationHandler<Observation.Context> {
  @Override
  public boolean supportsContext(Observation.Context context) {
    return true;
  }

  @Override
  public void onStart(Observation.Context context) {
    TracingContext tracing = context.get(TracingContext.class);
    if (tracing != null
        && tracing.getSpan() instanceof OtelSpan bridged
        && !mayCallModel(context)) {
      Span span = OtelSpan.toOtel(bridged);
      ForeignSpans.beforeTotals(span, () -> ForeignSpans.end(span, Attributes::empty));
    }
  }

  /** Spring AI calls its clients and advisors "framework". */
  private static boolean mayCallModel(Observation.Context context) {
    KeyValue operation = context.getLowCardinalityKeyValue("gen_ai.operation.name");
    return operation != null && !operation.getValue().equals("framework");
  }
}
