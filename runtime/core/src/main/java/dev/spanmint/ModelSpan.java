package dev.spanmint;

import static dev.spanmint.semconv.CoreAttributes.SERVER_ADDRESS;
import static dev.spanmint.semconv.CoreAttributes.SERVER_PORT;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROVIDER_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_MODEL;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RESPONSE_MODEL;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_OUTPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.COST_USD;

import dev.spanmint.content.Encoder;
import dev.spanmint.content.Fields;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.trace.SpanKind;
import java.util.List;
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
  final ModelCall call;

  /** Null unless the operation is chat, text completion or content generation. */
  final @Nullable Inference inference;

  /** Null unless an estimator is set. */
  @Nullable Estimate estimate;

  ModelSpan(ModelSpanBuilder<S, ?> builder) {
    super(builder.recorder);
    call = builder.newCall();
    inference = call.kind == OperationKind.INFERENCE ? new Inference(this) : null;
  }

  /** Returns the call of a model span, seen through any steps, which only divide its work. */
  static @Nullable ModelCall callAround(@Nullable TypedSpan<?> nearest) {
    TypedSpan<?> span = nearest;
    while (span instanceof StepSpan) {
      span = span.parent;
    }
    return span instanceof ModelSpan<?> model ? model.call : null;
  }

  /** Sets the number of input tokens, cached ones included. */
  public final S inputTokens(long count) {
    call.usage.input = count;
    return self();
  }

  /** Sets the model that answered. Prices go by it where it is known. */
  public final S responseModel(@Nullable String model) {
    return set(GEN_AI_RESPONSE_MODEL, model);
  }

  /** States what the call cost, in place of the price table's figure. */
  public final S costUsd(double dollars) {
    call.cost = dollars >= 0 && Double.isFinite(dollars) ? dollars : Double.NaN;
    return self();
  }

  /** Leaves the call without a cost, since its usage does not tell all that it is billed for. */
  public final S unpriced() {
    call.unpriced = true;
    return self();
  }

  @Override
  public final boolean wantsContent() {
    return content != null || estimate != null;
  }

  @Override
  final void join() {
    call.open(
        owner == null ? null : owner.totals, callAround(parent), ForeignCall.callsBelow(context()));
    offerProvider();
    if (inference != null) {
      inference.join();
    }
  }

  @Override
  String spanName() {
    return recorder.names.of(call.operation, call.requestModel);
  }

  @Override
  SpanKind kind() {
    return SpanKind.CLIENT;
  }

  @Override
  void describe() {
    write(GEN_AI_OPERATION_NAME, call.operation);
    write(GEN_AI_PROVIDER_NAME, call.provider);
    write(GEN_AI_REQUEST_MODEL, call.requestModel);
    write(SERVER_ADDRESS, call.serverAddress);
    if (call.serverPort > 0) {
      write(SERVER_PORT, call.serverPort);
    }
  }

  @Override
  final void onStarted(@Nullable Encoder<Object> generated) {
    if (recorder.estimator != null && call.kind.alwaysCallsModel()) {
      estimate = new Estimate(recorder.estimator, call, generated, recorder.faults);
    }
  }

  @Override
  final boolean intercept(String key, Object value) {
    if (key.startsWith(TokenUsage.PREFIX)) {
      if (!call.usage.set(key, value)) {
        call.usage.setOther(key, value);
      }
      return true;
    }
    switch (key) {
      case "spanmint.cost_usd" -> {
        costUsd(value instanceof Number dollars ? dollars.doubleValue() : Double.NaN);
        return true;
      }
      case "gen_ai.provider.name" -> {
        call.provider = recorder.conventions.providerName(value.toString());
        offerProvider();
      }
      case "gen_ai.request.model" -> {
        call.requestModel = value.toString();
        otelSpan().updateName(spanName());
      }
      case "gen_ai.response.id" -> call.responseId = value.toString();
      case "gen_ai.response.model" -> call.responseModel = value.toString();
      case "openai.response.service_tier" -> call.serviceTier = value.toString();
      case "server.address" -> call.serverAddress = value.toString();
      case "server.port" -> call.serverPort = value instanceof Long port ? port : 0;
      default -> {}
    }
    return (inference != null && inference.intercept(key, value)) || super.intercept(key, value);
  }

  @Override
  final boolean interceptCount(String key, long value) {
    if (key.equals(GEN_AI_USAGE_INPUT_TOKENS.getKey())) {
      call.usage.input = value;
    } else if (key.equals(GEN_AI_USAGE_OUTPUT_TOKENS.getKey())) {
      call.usage.output = value;
    } else {
      return false;
    }
    return true;
  }

  @Override
  final @Nullable AttributesBuilder eventAttributes() {
    return inference == null ? null : inference.event;
  }

  @Override
  void onInput(Fields input) {
    if (estimate != null) {
      estimate.input(input);
    }
    if (inference != null) {
      Messages.captureInput(content, input);
    }
  }

  @Override
  void onOutput(Object output) {
    if (inference != null) {
      inference.onOutput(output);
    }
  }

  @Override
  final void onElement(Object element) {
    if (inference != null) {
      inference.onElement(element);
    }
  }

  @Override
  final Object outputOf(List<Object> elements) {
    return inference != null ? Messages.joined(elements) : elements;
  }

  @Override
  final void onEnd(Ending ending, double seconds) {
    boolean usageIsBelow = call.closeInner(this);
    // A call that failed before any output was most likely not billed.
    if (estimate != null && (errorType() == null || estimate.hasOutput())) {
      estimate.complete(call.usage);
    }
    boolean counts = call.close();
    if (!usageIsBelow && (counts || call.isUncounted())) {
      call.usage.writeOthersTo(this);
    }
    if (counts) {
      if (!usageIsBelow) {
        call.usage.writeTo(this);
      }
      if (!Double.isNaN(call.cost)) {
        write(COST_USD, call.cost);
      }
      recorder.profiles.onUsage(this);
      ForeignCall.countedByUs(this);
    }
    if (recorder.metrics != null) {
      measure(recorder.metrics, counts, usageIsBelow, seconds);
    }
    if (inference != null) {
      inference.onEnd(ending);
    }
  }

  @Override
  final String exceptionEvent() {
    return switch (call.kind) {
      case INFERENCE -> Events.INFERENCE_EXCEPTION;
      case EMBEDDINGS -> Events.EMBEDDINGS_EXCEPTION;
      default -> Events.CLIENT_EXCEPTION;
    };
  }

  private void measure(Metrics metrics, boolean counts, boolean usageIsBelow, double seconds) {
    boolean innermost = !call.hasNested();
    if (innermost) {
      metrics.duration(call, errorType(), seconds, context());
    }
    if (counts) {
      metrics.cost(call, context());
    }
    if (counts
        || usageIsBelow
        || (innermost && call.kind.alwaysCallsModel() && !call.usage.isKnown())) {
      metrics.usage(call, errorType(), context());
    }
  }

  private void offerProvider() {
    if (owner != null && call.provider != null && call.kind.alwaysCallsModel()) {
      owner.offerProvider(call.provider);
    }
  }
}
