package dev.spanmint.spi;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;

import dev.spanmint.ToolSpan;
import dev.spanmint.TypedSpan;
import dev.spanmint.TypedSpanBuilder;
import dev.spanmint.internal.span.Ending;
import dev.spanmint.internal.span.Failures;
import dev.spanmint.internal.span.Recorder;
import dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues;
import dev.spanmint.spi.extension.BackendProfile;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import org.jspecify.annotations.Nullable;

/** The span of a message that is sent or received in some protocol. It may carry a tool call. */
public final class ProtocolSpan extends TypedSpan<ProtocolSpan> {
  private final SpanKind kind;
  private final String name;
  private volatile boolean execution;
  private volatile @Nullable String errorMessage;

  private ProtocolSpan(Recorder recorder, SpanKind kind, String name, boolean callsTool) {
    super(recorder);
    this.kind = kind;
    this.name = name;
    execution = callsTool;
  }

  /**
   * Tells whether this stands for a tool's execution. It does not once a tool span lies directly
   * around or inside it. That span alone should then record content: it knows what is redacted.
   */
  public boolean isToolExecution() {
    return execution;
  }

  /** Records a value, such as a map, under a content key, if content is captured. */
  public ProtocolSpan capture(AttributeKey<String> key, @Nullable Object value) {
    if (content != null && value != null) {
      content.value(key.getKey(), value);
    }
    return this;
  }

  /** Gives the peer's words for an error, which are recorded as an exception's message would be. */
  public ProtocolSpan errorMessage(@Nullable String message) {
    errorMessage = message;
    return this;
  }

  @Override
  protected void join() {
    boolean sent = kind == SpanKind.CLIENT;
    execution &= !(sent && parent() instanceof ToolSpan);
    if (execution && sent && owner != null) {
      owner.countToolCalls(1);
    }
  }

  @Override
  protected void onToolInside() {
    execution = false;
  }

  @Override
  protected String spanName() {
    return name;
  }

  @Override
  protected SpanKind kind() {
    return kind;
  }

  @Override
  protected BackendProfile.Role role() {
    return execution ? BackendProfile.Role.TOOL : BackendProfile.Role.CHAIN;
  }

  @Override
  protected void onEnd(Ending ending, double seconds) {
    String message = errorMessage;
    if (message != null && errorType != null) {
      otelSpan().setStatus(StatusCode.ERROR, Failures.description(this, () -> message));
    }
    if (execution) {
      write(GEN_AI_OPERATION_NAME, GenAiOperationNameValues.EXECUTE_TOOL);
    }
    recorder.profiles.onRole(otelSpan(), role());
  }

  /** Describes a message's span. */
  public static final class Builder extends TypedSpanBuilder<ProtocolSpan, Builder> {
    private final SpanKind kind;
    private final String name;
    private boolean callsTool;

    Builder(Recorder recorder, SpanKind kind, String name) {
      super(recorder);
      this.kind = kind;
      this.name = name;
    }

    /** Says whether the message asks for a tool to be run. */
    public Builder callsTool(boolean callsTool) {
      this.callsTool = callsTool;
      return this;
    }

    @Override
    protected ProtocolSpan newSpan() {
      return new ProtocolSpan(recorder, kind, name, callsTool);
    }

    @Override
    protected ProtocolSpan noopSpan() {
      return new ProtocolSpan(Recorder.NOOP, kind, name, false);
    }
  }
}
