package dev.spanmint.internal.span;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_VERSION;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_STREAM;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_TOP_K;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RESPONSE_FINISH_REASONS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK;

import dev.spanmint.internal.content.FinishReasons;
import dev.spanmint.internal.edition.Edition;
import dev.spanmint.internal.signals.Events;
import dev.spanmint.internal.signals.Metrics;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What only an inference span has: finish reasons, the timing of chunks, and an event. */
public final class Inference {
  /** The attributes of the details event, or null if none is emitted. */
  public @Nullable AttributesBuilder event;

  public @Nullable String finishReason;
  private final LiveSpan span;
  private final ModelRecord model;
  private boolean streamed;
  private boolean namesPrompt;
  private boolean namesVersion;
  private long firstChunkNanos;
  private long lastChunkNanos;

  Inference(LiveSpan span, ModelRecord model) {
    this.span = span;
    this.model = model;
  }

  void open(boolean insideOwnSpan) {
    Recorder recorder = span.recorder;
    if (span.owner != null && !insideOwnSpan) {
      span.owner.countInferenceCalls(1);
    }
    if (recorder.events != null
        && (recorder.edition.has(Edition.Trait.DETAILS_EVENT_ALWAYS)
            || span.capture().inEvents())) {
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
      span.writeNumber(Edition.Field.INFERENCE_TOP_K, count);
      return true;
    }
    if (key.equals(GEN_AI_PROMPT_NAME.getKey())) {
      namesPrompt |= !value.equals(span.turn().inherited().get(GEN_AI_PROMPT_NAME));
      if (namesPrompt && !namesVersion) {
        model.relabel(GEN_AI_PROMPT_VERSION.getKey(), null);
      }
    }
    namesVersion |= key.equals(GEN_AI_PROMPT_VERSION.getKey());
    return false;
  }

  public synchronized void chunk() {
    long now = System.nanoTime();
    Metrics metrics = streamed ? model.metricsIfInnermost() : null;
    if (metrics != null) {
      metrics.chunk(
          Edition.Measure.NEXT_CHUNK,
          model.call,
          (now - lastChunkNanos) / 1e9,
          span.currentContext());
    }
    if (!streamed) {
      firstChunkNanos = now;
      span.recorder.profiles.onFirstChunk(span.otelSpan());
    }
    lastChunkNanos = now;
    streamed = true;
  }

  synchronized boolean hasOutput() {
    return streamed || (finishReason != null && !finishReason.equals("error"));
  }

  public void onElement(Object element) {
    if (!(element instanceof CharSequence text && text.isEmpty())) {
      chunk();
    }
    if (model.estimate != null) {
      model.estimate.moreOutput(element);
    }
  }

  public void onOutput(Object output) {
    if (model.estimate != null && !model.estimate.hasOutput()) {
      model.estimate.output(output);
    }
    Messages.captureOutput(span.content, output, finishReason);
  }

  public void onBrokeOff() {
    if (finishReason == null) {
      span.setAttribute(GEN_AI_RESPONSE_FINISH_REASONS, FinishReasons.NEVER_CAME);
    }
  }

  void onEnd() {
    Recorder recorder = span.recorder;
    // Written last, since a version could not be taken back if the span named another prompt.
    if (!namesPrompt) {
      Attributes inherited = span.turn().inherited();
      span.write(GEN_AI_PROMPT_NAME, inherited.get(GEN_AI_PROMPT_NAME));
      span.write(GEN_AI_PROMPT_VERSION, namesVersion ? null : inherited.get(GEN_AI_PROMPT_VERSION));
    }
    if (streamed) {
      double seconds = (firstChunkNanos - span.startNanos) / 1e9;
      span.write(GEN_AI_REQUEST_STREAM, true);
      span.write(GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK, seconds);
      Metrics metrics = model.metricsIfInnermost();
      if (metrics != null) {
        metrics.chunk(Edition.Measure.FIRST_CHUNK, model.call, seconds, span.currentContext());
      }
    }
    if (event != null && recorder.events != null) {
      recorder.events.emit(
          Events.INFERENCE_DETAILS,
          recorder.edition.detailsSeverity(),
          span.currentContext(),
          event.build());
    }
  }
}
