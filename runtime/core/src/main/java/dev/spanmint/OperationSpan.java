package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_AGENT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_MEMORY_QUERY_TEXT;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_MEMORY_RECORDS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_MEMORY_RECORD_COUNT;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_MEMORY_RECORD_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_MEMORY_STORE_ID;

import dev.spanmint.content.Fields;
import dev.spanmint.internal.span.Recorder;
import dev.spanmint.internal.span.Spans;
import dev.spanmint.internal.usage.ModelCall;
import dev.spanmint.internal.usage.OperationKind;
import dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues;
import dev.spanmint.usage.Usage;
import io.opentelemetry.api.trace.SpanKind;
import org.jspecify.annotations.Nullable;

/**
 * Any other operation: {@code plan}, {@code create_agent}, a memory operation, or one of your own
 * such as {@code rerank}. Given usage, it counts as a model call.
 */
public final class OperationSpan extends ModelSpan<OperationSpan> {
  private static final OperationSpan NOOP = new Builder(Recorder.NOOP, "").newSpan();

  private final @Nullable String declaredAgent;

  private OperationSpan(Recorder recorder, ModelCall call, @Nullable String declaredAgent) {
    super(recorder, call);
    this.declaredAgent = declaredAgent;
  }

  /** Returns the nearest operation at or above the current span, or one that records nothing. */
  public static OperationSpan current() {
    return Spans.current(OperationSpan.class, NOOP);
  }

  /** Sets the number of output tokens, reasoning included. */
  public OperationSpan outputTokens(long count) {
    return count(Usage.Count.OUTPUT, count);
  }

  /** Sets the store of a memory operation. */
  public OperationSpan memoryStoreId(@Nullable String id) {
    return set(GEN_AI_MEMORY_STORE_ID, id);
  }

  /** Sets the record of a memory operation that has only one. */
  public OperationSpan memoryRecordId(@Nullable String id) {
    return set(GEN_AI_MEMORY_RECORD_ID, id);
  }

  /** Sets how many records a search found, or another memory operation was given. */
  public OperationSpan memoryRecordCount(long count) {
    return set(GEN_AI_MEMORY_RECORD_COUNT, count);
  }

  @Override
  protected String spanName() {
    return switch (model.call.kind) {
      case PLAN, CREATE_AGENT -> recorder.names.of(model.call.operation, agent());
      case MEMORY -> model.call.operation;
      default -> super.spanName();
    };
  }

  @Override
  protected SpanKind kind() {
    return switch (model.call.kind) {
      case PLAN -> SpanKind.INTERNAL;
      case RERANK, CUSTOM -> model.call.provider == null ? SpanKind.INTERNAL : SpanKind.CLIENT;
      default -> SpanKind.CLIENT;
    };
  }

  @Override
  protected void describe() {
    super.describe();
    write(GEN_AI_AGENT_NAME, agent());
  }

  @Override
  protected void onInput(Fields input) {
    super.onInput(input);
    if (content != null && searchesMemory()) {
      content.firstText(GEN_AI_MEMORY_QUERY_TEXT, input);
    }
  }

  @Override
  protected void onOutput(Object output) {
    super.onOutput(output);
    if (content != null && searchesMemory() && content.lacks(GEN_AI_MEMORY_RECORDS)) {
      content.value(GEN_AI_MEMORY_RECORDS.getKey(), output);
    }
  }

  private boolean searchesMemory() {
    return GenAiOperationNameValues.SEARCH_MEMORY.equals(model.call.operation);
  }

  private @Nullable String agent() {
    return declaredAgent == null && model.call.kind == OperationKind.PLAN
        ? callingAgent()
        : declaredAgent;
  }

  /** Describes an operation's span. */
  public static final class Builder extends ModelSpanBuilder<OperationSpan, Builder> {
    Builder(Recorder recorder, String operation) {
      super(recorder, operation);
    }

    /** Names the agent that is created, or that plans. For a plan, the default is the one above. */
    public Builder agentName(@Nullable String name) {
      return set(GEN_AI_AGENT_NAME, name);
    }

    @Override
    protected OperationSpan newSpan() {
      return new OperationSpan(recorder, newCall(), declared(GEN_AI_AGENT_NAME));
    }

    @Override
    protected OperationSpan noopSpan() {
      return NOOP;
    }
  }
}
