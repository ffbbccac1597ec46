package dev.spanmint.internal.edition;

import dev.spanmint.semconv.GenAiMetric;
import dev.spanmint.usage.Usage;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.logs.Severity;
import io.opentelemetry.api.trace.SpanKind;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one edition of the conventions calls things, and which of them it has. The span classes ask
 * this, and never which edition it is. {@link Editions} has the tables.
 */
public record Edition(
    String schemaUrl,
    Map<Field, AttributeKey<?>> keys,
    Map<Usage.Count, AttributeKey<Long>> usageKeys,
    Map<Measure, GenAiMetric> metrics,
    Map<String, String> providerSpellings,
    Set<Trait> traits,
    SpanKind retrievalKind,
    Severity detailsSeverity) {

  public Edition {
    keys = new EnumMap<>(keys);
    usageKeys = new EnumMap<>(usageKeys);
  }

  /** A fact whose key differs between editions, or that some lack. */
  public enum Field {
    FLOW_NAME,
    AGENT_ID,
    AGENT_VERSION,
    AGENT_PROVIDER,
    INFERENCE_TOP_K,
    REASONING_LEVEL,
    PREVIOUS_RESPONSE,
    RETRIEVAL_SOURCE,
    RETRIEVAL_TOP_K
  }

  /** Something that a metric can measure. */
  public enum Measure {
    INFERENCE_DURATION,
    EMBEDDINGS_DURATION,
    /** Of another operation that has usage. */
    MODEL_OPERATION_DURATION,
    /** Of another operation that has none. */
    PLAIN_OPERATION_DURATION,
    TOOL_DURATION,
    TOOL_OPERATION_DURATION,
    RETRIEVAL_DURATION,
    AGENT_DURATION,
    OWN_INFERENCE_CALLS,
    OWN_TOOL_CALLS,
    FIRST_CHUNK,
    NEXT_CHUNK,
    TOKENS_BY_TYPE,
    INFERENCE_INPUT,
    INFERENCE_OUTPUT,
    EMBEDDINGS_INPUT,
    INPUT_BY_MODALITY,
    OUTPUT_BY_MODALITY,
    CACHE_READ_BY_MODALITY,
    CACHE_WRITE_BY_MODALITY,
    REASONING
  }

  /** A way of recording. */
  public enum Trait {
    STRUCTURED_CONTENT,
    USAGE_BY_MODALITY,
    DETAILS_EVENT_ALWAYS,
    EXCEPTIONS_AS_LOGS,
    EXCEPTION_EVENT_FOR_EACH_OPERATION
  }

  /** Returns the key of a fact that is text, or null if this edition lacks it. */
  @SuppressWarnings("unchecked")
  public @Nullable AttributeKey<String> textKey(Field field) {
    return (AttributeKey<String>) keys.get(field);
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public @Nullable String providerName(@Nullable String provider) {
    return provider == null ? null : providerSpellings.getOrDefault(provider, provider);
  }
}
