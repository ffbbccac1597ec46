package dev.spanmint;

import static dev.spanmint.semconv.CoreAttributes.SERVER_ADDRESS;
import static dev.spanmint.semconv.CoreAttributes.SERVER_PORT;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_MEMORY_RECORDS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OUTPUT_MESSAGES;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROVIDER_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_MODEL;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RESPONSE_MODEL;

import dev.spanmint.content.Encoder;
import dev.spanmint.content.Fields;
import dev.spanmint.internal.foreign.ForeignCall;
import dev.spanmint.internal.signals.Events;
import dev.spanmint.internal.span.Ending;
import dev.spanmint.internal.span.Inference;
import dev.spanmint.internal.span.Messages;
import dev.spanmint.internal.span.ModelRecord;
import dev.spanmint.internal.span.Recorder;
import dev.spanmint.internal.usage.LedgerEntry;
import dev.spanmint.internal.usage.ModelCall;
import dev.spanmint.internal.usage.UsageKeys;
import dev.spanmint.spi.extension.BackendProfile;
import dev.spanmint.usage.Usage;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.SpanKind;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A span that may call a model. Its usage is priced, and added to the totals above, when it ends. A
 * count replaces the one given before it, and a negative count stands for unknown.
 *
 * <p>If a model span directly below this one reports usage, as a wrapped client's does, the two
 * stand for one call and only that one carries it.
 *
 * @param <S> the span's own type
 */
public abstract class ModelSpan<S extends ModelSpan<S>> extends TypedSpan<S> {
  final ModelRecord model;

  ModelSpan(Recorder recorder, ModelCall call) {
    super(recorder);
    model = ModelRecord.of(this, call);
  }

  /** Sets the number of input tokens, cached ones included. */
  public final S inputTokens(long count) {
    return count(Usage.Count.INPUT, count);
  }

  /** Sets all counts at once, in place of those given before. */
  public final S usage(Usage usage) {
    if (usage != null && !isOver()) {
      model.call.report(usage);
    }
    return self();
  }

  /** Sets the model that answered. Prices go by it where it is known. */
  public final S responseModel(@Nullable String model) {
    return set(GEN_AI_RESPONSE_MODEL, model);
  }

  /** States what the call cost, in place of the price table's figure. */
  public final S costUsd(double dollars) {
    if (!isOver()) {
      model.stateCost(dollars);
    }
    return self();
  }

  /** Leaves the call without a cost, since its usage does not tell all that it is billed for. */
  public final S unpriced() {
    return change(Usage::unpriced);
  }

  /**
   * Says that the provider refused the call, with a 4xx reply. It then costs nothing, and leaves
   * the totals whole. A call that found no connection needs no such word.
   */
  public final S refused() {
    return change(known -> known.isKnown() ? known : Usage.REFUSED);
  }

  final S count(Usage.Count count, long value) {
    if (!isOver()) {
      model.call.set(count, value);
    }
    return self();
  }

  final S change(UnaryOperator<Usage> change) {
    if (!isOver()) {
      model.call.change(change);
    }
    return self();
  }

  @Override
  final boolean interceptCount(String key, long value) {
    Usage.Count count = UsageKeys.meaningOf(key);
    if (count != null) {
      count(count, value);
    }
    return count != null;
  }

  @Override
  protected final void join() {
    model.open(ForeignCall.entryAround(currentContext()));
  }

  @Override
  protected final void leave() {
    model.leave();
  }

  @Override
  protected final boolean callsModel() {
    return true;
  }

  @Override
  protected final @Nullable LedgerEntry entryOfCall() {
    return model.entry;
  }

  @Override
  protected String spanName() {
    return recorder.names.of(model.call.operation, model.call.requestModel);
  }

  @Override
  protected SpanKind kind() {
    return SpanKind.CLIENT;
  }

  @Override
  protected final BackendProfile.Role role() {
    // Backends add up the usage of model calls alone.
    boolean hasUsage = model.call.usage().isKnown();
    return switch (model.call.kind) {
      case INFERENCE -> BackendProfile.Role.MODEL;
      case EMBEDDINGS -> BackendProfile.Role.EMBEDDING;
      case RERANK -> BackendProfile.Role.RERANKER;
      case CREATE_AGENT -> hasUsage ? BackendProfile.Role.MODEL : BackendProfile.Role.AGENT;
      case PLAN, MEMORY, CUSTOM -> hasUsage ? BackendProfile.Role.MODEL : BackendProfile.Role.CHAIN;
    };
  }

  @Override
  protected final String exceptionEvent() {
    return switch (model.call.kind) {
      case INFERENCE -> Events.INFERENCE_EXCEPTION;
      case EMBEDDINGS -> Events.EMBEDDINGS_EXCEPTION;
      default -> Events.CLIENT_EXCEPTION;
    };
  }

  @Override
  protected final AttributeKey<String> outputKey() {
    return model instanceof Inference ? GEN_AI_OUTPUT_MESSAGES : GEN_AI_MEMORY_RECORDS;
  }

  @Override
  protected void describe() {
    ModelCall call = model.call;
    write(GEN_AI_OPERATION_NAME, call.operation);
    write(GEN_AI_PROVIDER_NAME, call.provider);
    write(GEN_AI_REQUEST_MODEL, call.requestModel);
    write(SERVER_ADDRESS, call.serverAddress);
    if (call.serverPort > 0) {
      write(SERVER_PORT, (long) call.serverPort);
    }
  }

  @Override
  protected final void onStarted(@Nullable Encoder<Object> generated) {
    model.startEstimating(generated);
  }

  @Override
  protected final boolean intercept(String key, Object value) {
    return model.intercept(key, value) || super.intercept(key, value);
  }

  @Override
  protected void onInput(Fields input) {
    if (model.estimate != null) {
      model.estimate.input(input);
    }
    if (model instanceof Inference) {
      Messages.captureInput(content, input);
    }
  }

  @Override
  protected void onOutput(Object output) {
    if (model instanceof Inference inference) {
      inference.onOutput(output);
    }
  }

  @Override
  protected final void onElement(Object element) {
    if (model instanceof Inference inference) {
      inference.onElement(element);
    }
  }

  @Override
  protected final void onStreamedText(String text) {
    if (model.estimate != null) {
      model.estimate.moreOutput(text);
    }
  }

  @Override
  protected final void onBrokeOff() {
    if (model instanceof Inference inference) {
      inference.onBrokeOff();
    }
  }

  @Override
  protected final void onEnd(Ending ending, double seconds) {
    model.close(ending, seconds);
  }
}
