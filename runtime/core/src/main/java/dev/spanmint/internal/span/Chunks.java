package dev.spanmint.internal.span;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_STREAM;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK;

import dev.spanmint.internal.edition.Edition.Measure;
import dev.spanmint.internal.signals.Metrics;

/** The timing of a streamed reply. It is made when the first chunk comes. */
final class Chunks {
  private final ModelRecord model;
  private final long firstNanos = System.nanoTime();
  private long lastNanos = firstNanos;

  Chunks(ModelRecord model) {
    this.model = model;
    model.span.recorder.profiles.onFirstChunk(model.span.otelSpan());
  }

  void next() {
    if (model.span.recorder.metrics != null) {
      long now = System.nanoTime();
      measure(Measure.NEXT_CHUNK, (now - lastNanos) / 1e9);
      lastNanos = now;
    }
  }

  void end() {
    double seconds = (firstNanos - model.span.startNanos) / 1e9;
    model.span.write(GEN_AI_REQUEST_STREAM, true);
    model.span.write(GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK, seconds);
    measure(Measure.FIRST_CHUNK, seconds);
  }

  private void measure(Measure measure, double seconds) {
    Metrics metrics = model.metricsIfInnermost();
    if (metrics != null) {
      metrics.chunk(measure, model.call, seconds, model.span.currentContext());
    }
  }
}
