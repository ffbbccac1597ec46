package dev.spanmint.testing;

import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.autoconfigure.spi.AutoConfigurationCustomizer;
import io.opentelemetry.sdk.autoconfigure.spi.AutoConfigurationCustomizerProvider;
import io.opentelemetry.sdk.trace.ReadWriteSpan;
import io.opentelemetry.sdk.trace.ReadableSpan;
import io.opentelemetry.sdk.trace.SpanProcessor;

/** An extension for the Java agent that prints each span with usage, so no exporter is needed. */
public final class SpanPrinter implements AutoConfigurationCustomizerProvider, SpanProcessor {
  @Override
  public void customize(AutoConfigurationCustomizer configuration) {
    configuration.addTracerProviderCustomizer((tracing, config) -> tracing.addSpanProcessor(this));
  }

  @Override
  public void onEnd(ReadableSpan span) {
    Long input = span.getAttribute(AttributeKey.longKey("gen_ai.usage.input_tokens"));
    if (input != null) {
      System.out.println(span.getInstrumentationScopeInfo().getName() + " " + input);
    }
  }

  @Override
  public boolean isEndRequired() {
    return true;
  }

  @Override
  public void onStart(Context parent, ReadWriteSpan span) {}

  @Override
  public boolean isStartRequired() {
    return false;
  }
}
