package dev.spanmint.sdk.internal;

import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.sdk.trace.samplers.SamplingDecision;
import io.opentelemetry.sdk.trace.samplers.SamplingResult;

/** A sampler's "drop" as "record only", with its attributes and its trace state. */
public record RecordOnly(SamplingResult dropped) implements SamplingResult {
  @Override
  public SamplingDecision getDecision() {
    return SamplingDecision.RECORD_ONLY;
  }

  @Override
  public Attributes getAttributes() {
    return dropped.getAttributes();
  }

  @Override
  public TraceState getUpdatedTraceState(TraceState parent) {
    return dropped.getUpdatedTraceState(parent);
  }
}
