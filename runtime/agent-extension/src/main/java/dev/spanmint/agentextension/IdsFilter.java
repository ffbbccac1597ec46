package dev.spanmint.agentextension;

import static dev.spanmint.spi.Scopes.IDS_BAGGAGE_KEY;

import io.opentelemetry.api.baggage.Baggage;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.context.Context;
import io.opentelemetry.instrumentation.api.instrumenter.ContextCustomizer;

/** Takes Spanmint's ids out of the baggage of a model call that the agent traces. */
final class IdsFilter implements ContextCustomizer<Object> {
  private static final AttributeKey<String> OPERATION =
      AttributeKey.stringKey("gen_ai.operation.name");

  @Override
  public Context onStart(Context context, Object request, Attributes attributes) {
    Baggage baggage = Baggage.fromContext(context);
    return attributes.get(OPERATION) == null || baggage.getEntryValue(IDS_BAGGAGE_KEY) == null
        ? context
        : context.with(baggage.toBuilder().remove(IDS_BAGGAGE_KEY).build());
  }
}
