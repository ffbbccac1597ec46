package dev.spanmint.sdk;

import dev.spanmint.sdk.internal.RecordOnly;
import dev.spanmint.spi.ForeignSpans;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.trace.data.LinkData;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import io.opentelemetry.sdk.trace.samplers.SamplingDecision;
import io.opentelemetry.sdk.trace.samplers.SamplingResult;
import java.util.List;

/**
 * Turns another sampler's "drop" into "record only" inside a Spanmint scope or span. The span
 * processor then sees those spans, and they are still not exported.
 */
record RecordingSampler(Sampler sampler) implements Sampler {
  @Override
  public SamplingResult shouldSample(
      Context parent,
      String traceId,
      String name,
      SpanKind kind,
      Attributes attributes,
      List<LinkData> links) {
    SamplingResult result = sampler.shouldSample(parent, traceId, name, kind, attributes, links);
    boolean dropped = result.getDecision() == SamplingDecision.DROP;
    return dropped && ForeignSpans.isInScope(parent, SpanmintSpanProcessor.isFromMicrometer(name))
        ? new RecordOnly(result)
        : result;
  }

  @Override
  public String getDescription() {
    return "RecordingUnsampled{" + sampler.getDescription() + "}";
  }
}
