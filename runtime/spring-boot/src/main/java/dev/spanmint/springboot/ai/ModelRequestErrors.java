package dev.spanmint.springboot.ai;

import dev.spanmint.spi.ForeignSpans;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.transport.SenderContext;
import io.micrometer.tracing.Span;
import io.micrometer.tracing.handler.TracingObservationHandler.TracingContext;
import io.micrometer.tracing.otel.bridge.OtelSpan;

/**
 * Applies Spanmint's rules for exception messages to the span of a model's HTTP request. Spring AI
 * 1 throws the provider's refusal from inside that request.
 */
final class ModelRequestErrors implements ObservationHandler<SenderContext<?>> {
  @Override
  public boolean supportsContext(Observation.Context context) {
    return context instanceof SenderContext;
  }

  /** The span is another handler's, which hears of an error before this one would. */
  @Override
  public void onStart(SenderContext<?> request) {
    Nesting call = Nesting.around(request);
    TracingContext tracing = request.get(TracingContext.class);
    if (call != null
        && ForeignSpans.isInScope(call.own(), /* bridged= */ false)
        && tracing != null
        && tracing.getSpan() instanceof OtelSpan span) {
      tracing.setSpan(
          new OtelSpan(span.context()) {
            @Override
            public Span error(Throwable failure) {
              ForeignSpans.fail(call.own(), OtelSpan.toOtel(span), failure);
              return this;
            }
          });
    }
  }
}
