package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_AGENT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_MEMORY_QUERY_TEXT;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_MEMORY_RECORDS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_MEMORY_RECORD_COUNT;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_MEMORY_RECORD_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_MEMORY_STORE_ID;

import dev.spanmint.content.Fields;
import dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues;
import io.opentelemetry.api.trace.SpanKind;
import org.jspecify.annotations.Nullable;

/**
 * Any other operation: {@code plan}, {@code create_agent}, a memory operation, or one of your own
 * such as {@code rerank}. Given usage, it counts as a model call.
 */
public final class OperationSpan extends ModelSpan<OperationSpan> {
  private static final OperationSpan NOOP = new OperationSpan(new Builder(Recorder.NOOP, ""));

  private final @Nullable String declaredAgent;

  private OperationSpan(Builder builder) {
    super(builder);
    declaredAgent = builder.declared(GEN_AI_AGENT_NAME);
  }

  /** Returns the nearest operation at or above the current span, or one that records nothing. */
  public static OperationSpan current() {
    return Ancestors.current(OperationSpan.class, NOOP);
  }

  /** Sets the number of output tokens, reasoning included. */
  public OperationSpan outputTokens(long count) {
    call.usage.output = count;
    return this;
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
  String spanName() {
    return switch (call.kind) {
      case PLAN, CREATE_AGENT -> recorder.names.of(call.operation, agent());
      case MEMORY -> call.operation;
      default -> super.spanName();
    };
  }

  @Override
  SpanKind kind() {
    return switch (call.kind) {
      case PLAN -> SpanKind.INTERNAL;
      case RERANK, CUSTOM -> call.provider == null ? SpanKind.INTERNAL : SpanKind.CLIENT;
      default -> SpanKind.CLIENT;
    };
  }

  @Override
  void describe() {
    super.describe();
    write(GEN_AI_AGENT_NAME, agent());
  }

  @Override
  void onInput(Fields input) {
    super.onInput(input);
    if (content != null && searchesMemory()) {
      content.firstText(GEN_AI_MEMORY_QUERY_TEXT, input);
    }
  }

  @Override
  void onOutput(Object output) {
    super.onOutput(output);
    if (content != null && searchesMemory() && content.lacks(GEN_AI_MEMORY_RECORDS)) {
      content.value(GEN_AI_MEMORY_RECORDS.getKey(), output);
    }
  }

  private boolean searchesMemory() {
    return call.operation.equals(GenAiOperationNameValues.SEARCH_MEMORY);
  }

  private @Nullable String agent() {
    return declaredAgent == null && call.kind == OperationKind.PLAN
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
    OperationSpan newSpan() {
      return new OperationSpan(this);
    }

    @Override
    OperationSpan noopSpan() {
      return NOOP;
    }
  }
}
