package dev.spanmint.internal.span;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_VERSION;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_TOP_K;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RESPONSE_FINISH_REASONS;
import static java.util.Objects.requireNonNull;

import dev.spanmint.internal.content.FinishReasons;
import dev.spanmint.internal.edition.Edition;
import dev.spanmint.internal.signals.Events;
import dev.spanmint.internal.usage.LedgerEntry;
import dev.spanmint.internal.usage.ModelCall;
import io.opentelemetry.api.common.Attributes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The record of a chat, a text completion or a content generation, which also has a finish reason,
 * a prompt, chunks and an event.
 */
public final class Inference extends ModelRecord {
  public @Nullable String finishReason;

  /** Null unless the reply is streamed. */
  private volatile @Nullable Chunks chunks;

  private boolean namesPrompt;
  private boolean namesVersion;

  Inference(LiveSpan span, ModelCall call) {
    super(span, call);
  }

  @Override
  public void open(@Nullable LedgerEntry around) {
    super.open(around);
    countAsOwnersCall(1);
    Recorder recorder = span.recorder;
    if (recorder.events != null
        && (recorder.edition.has(Edition.Trait.DETAILS_EVENT_ALWAYS)
            || span.capture().inEvents())) {
      span.event = Attributes.builder();
    }
  }

  @Override
  public void leave() {
    countAsOwnersCall(-1);
    super.leave();
  }

  private void countAsOwnersCall(int change) {
    if (span.owner != null && !requireNonNull(entry).isInsideOwnSpan()) {
      span.owner.countInferenceCalls(change);
    }
  }

  @Override
  public boolean intercept(String key, Object value) {
    if (super.intercept(key, value)) {
      return true;
    }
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
        relabel(GEN_AI_PROMPT_VERSION.getKey(), null);
      }
    }
    namesVersion |= key.equals(GEN_AI_PROMPT_VERSION.getKey());
    return false;
  }

  public synchronized void chunk() {
    Chunks earlier = chunks;
    if (earlier == null) {
      chunks = new Chunks(this);
    } else {
      earlier.next();
    }
  }

  @Override
  boolean hasOutput() {
    return chunks != null || (finishReason != null && !finishReason.equals("error"));
  }

  public void onElement(Object element) {
    if (!(element instanceof CharSequence text && text.isEmpty())) {
      chunk();
    }
    if (estimate != null) {
      estimate.moreOutput(element);
    }
  }

  public void onOutput(Object output) {
    if (estimate != null && !estimate.hasOutput()) {
      estimate.output(output);
    }
    Messages.captureOutput(span.content, output, finishReason);
  }

  public void onBrokeOff() {
    if (finishReason == null) {
      span.setAttribute(GEN_AI_RESPONSE_FINISH_REASONS, FinishReasons.NEVER_CAME);
    }
  }

  @Override
  public void close(Ending ending, double seconds) {
    super.close(ending, seconds);
    Recorder recorder = span.recorder;
    // Written last, since a version could not be taken back if the span named another prompt.
    if (!namesPrompt) {
      Attributes inherited = span.turn().inherited();
      span.write(GEN_AI_PROMPT_NAME, inherited.get(GEN_AI_PROMPT_NAME));
      span.write(GEN_AI_PROMPT_VERSION, namesVersion ? null : inherited.get(GEN_AI_PROMPT_VERSION));
    }
    Chunks streamed = chunks;
    if (streamed != null) {
      streamed.end();
    }
    if (span.event != null && recorder.events != null) {
      recorder.events.emit(
          Events.INFERENCE_DETAILS,
          recorder.edition.detailsSeverity(),
          span.currentContext(),
          span.event.build());
    }
  }
}
