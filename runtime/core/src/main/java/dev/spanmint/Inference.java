package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_STREAM;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_TOP_K;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RESPONSE_FINISH_REASONS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK;
import static io.opentelemetry.api.common.AttributeKey.longKey;

import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.logs.Severity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What only an inference span has: finish reasons, the timing of chunks, and an event. */
final class Inference {
  /** The attributes of the details event, or null if none is emitted. */
  @Nullable AttributesBuilder event;

  private final ModelSpan<?> span;
  private @Nullable String finishReason;
  private boolean streamed;
  private long firstChunkNanos;
  private long lastChunkNanos;

  Inference(ModelSpan<?> span) {
    this.span = span;
  }

  void join() {
    Recorder recorder = span.recorder;
    if (span.owner != null && !span.call.isNested()) {
      span.owner.countOwnCall(false);
    }
    if (recorder.events != null
        && (recorder.conventions == Conventions.GENAI_0_1 || span.capture().inEvents())) {
      event = Attributes.builder();
    }
  }

  boolean intercept(String key, Object value) {
    if (key.equals(GEN_AI_RESPONSE_FINISH_REASONS.getKey())) {
      List<String> reasons = FinishReasons.normalised(value);
      if (!reasons.isEmpty()) {
        finishReason = reasons.get(0);
        span.write(GEN_AI_RESPONSE_FINISH_REASONS, reasons);
      }
      return true;
    }
    if (key.equals(GEN_AI_REQUEST_TOP_K.getKey()) && value instanceof Number count) {
      span.recorder.conventions.writeTopK(span, longKey(key), count);
      return true;
    }
    return false;
  }

  @Nullable String finishReason() {
    return finishReason;
  }

  synchronized void chunk() {
    long now = System.nanoTime();
    Metrics metrics = span.recorder.metrics;
    if (!streamed) {
      streamed = true;
      firstChunkNanos = now;
    } else if (metrics != null && !span.call.hasNested()) {
      metrics.nextChunk(span.call, (now - lastChunkNanos) / 1e9, span.context());
    }
    lastChunkNanos = now;
  }

  void onElement(Object element) {
    if (!(element instanceof CharSequence text && text.isEmpty())) {
      chunk();
    }
    if (span.estimate != null) {
      span.estimate.moreOutput(element);
    }
  }

  void onOutput(Object output) {
    if (span.estimate != null && !span.estimate.hasOutput()) {
      span.estimate.output(output);
    }
    Messages.captureOutput(span.content, output, finishReason);
  }

  void onEnd(Ending ending) {
    Recorder recorder = span.recorder;
    if (finishReason == null && (!ending.returned() || span.errorType() != null)) {
      span.write(GEN_AI_RESPONSE_FINISH_REASONS, FinishReasons.NEVER_CAME);
    }
    if (streamed) {
      double seconds = (firstChunkNanos - span.startNanos) / 1e9;
      span.write(GEN_AI_REQUEST_STREAM, true);
      span.write(GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK, seconds);
      if (recorder.metrics != null && !span.call.hasNested()) {
        recorder.metrics.firstChunk(span.call, seconds, span.context());
      }
    }
    if (event != null && recorder.events != null) {
      Severity severity =
          recorder.conventions == Conventions.GENAI_0_1 ? Severity.DEBUG : Severity.INFO;
      recorder.events.emit(Events.INFERENCE_DETAILS, severity, span.context(), event.build());
    }
  }
}
