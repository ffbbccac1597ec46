package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROVIDER_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_MODEL;

import dev.spanmint.internal.span.LiveSpan;
import dev.spanmint.internal.span.Recorder;
import dev.spanmint.internal.usage.ModelCall;
import dev.spanmint.internal.usage.OperationKind;
import org.jspecify.annotations.Nullable;

/**
 * Describes a span that may call a model.
 *
 * @param <S> the kind of span
 * @param <B> the builder's own type
 */
public abstract class ModelSpanBuilder<S extends ModelSpan<S>, B extends ModelSpanBuilder<S, B>>
    extends TypedSpanBuilder<S, B> {
  private final String operation;
  private @Nullable String provider;
  private @Nullable String model;
  private @Nullable String serverAddress;
  private int serverPort;

  ModelSpanBuilder(Recorder recorder, String operation) {
    super(recorder);
    this.operation = operation;
  }

  /** Sets the provider, such as {@code anthropic} or {@code aws.bedrock}. Prices go by it. */
  public final B provider(@Nullable String provider) {
    this.provider = provider;
    return self();
  }

  /** Sets the model that is asked for. */
  public final B model(@Nullable String model) {
    this.model = model;
    return self();
  }

  /** Sets the host that is called, and its port if that is above zero. */
  public final B server(@Nullable String address, int port) {
    serverAddress = address;
    serverPort = address == null ? 0 : port;
    return self();
  }

  @Override
  protected final boolean isSameWork(LiveSpan provisional) {
    return provisional instanceof ModelSpan<?> call
        && call.model.call.kind == OperationKind.of(operation);
  }

  final ModelCall newCall() {
    ModelCall call = new ModelCall(operation);
    // Asked here, so that the JIT compiler can leave the search out, and then the builder too.
    String declaredProvider = attributes == null ? null : declared(GEN_AI_PROVIDER_NAME);
    String chosenProvider = declaredProvider != null ? declaredProvider : provider;
    String declaredModel = attributes == null ? null : declared(GEN_AI_REQUEST_MODEL);
    call.provider = recorder.edition.providerName(chosenProvider);
    call.requestModel = declaredModel != null ? declaredModel : model;
    call.serverAddress = serverAddress;
    call.serverPort = serverPort;
    return call;
  }
}
