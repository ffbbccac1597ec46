package dev.spanmint;

import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.trace.data.LinkData;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import io.opentelemetry.sdk.trace.samplers.SamplingResult;
import java.util.List;
import java.util.function.Consumer;

/** Samples everything, after showing each span's attributes to a test. */
record ScriptedSampler(Consumer<Attributes> script) implements Sampler {
  @Override
  public SamplingResult shouldSample(
      Context parent,
      String traceId,
      String name,
      SpanKind kind,
      Attributes attributes,
      List<LinkData> links) {
    script.accept(attributes);
    return SamplingResult.recordAndSample();
  }

  @Override
  public String getDescription() {
    return "scripted";
  }
}
