package dev.spanmint.internal.edition;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_AGENT_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_AGENT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_AGENT_VERSION;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_DATA_SOURCE_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROVIDER_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_PREVIOUS_RESPONSE_ID;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_REASONING_LEVEL;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_TOP_K;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RETRIEVAL_TOP_K;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_AUDIO_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_AUDIO_OUTPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_CACHE_CREATION_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_OUTPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_REASONING_OUTPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_WORKFLOW_NAME;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_CLIENT_EMBEDDINGS_DURATION;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_CLIENT_EMBEDDINGS_OPERATION_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_CLIENT_INFERENCE_DURATION;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_CLIENT_INFERENCE_OPERATION_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_CLIENT_INFERENCE_OPERATION_OUTPUT_TOKENS;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_CLIENT_INFERENCE_TIME_PER_OUTPUT_CHUNK;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_CLIENT_INFERENCE_TIME_TO_FIRST_CHUNK;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_CLIENT_INFERENCE_USAGE_CACHE_READ_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_CLIENT_INFERENCE_USAGE_CACHE_WRITE_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_CLIENT_INFERENCE_USAGE_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_CLIENT_INFERENCE_USAGE_OUTPUT_TOKENS;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_CLIENT_INFERENCE_USAGE_REASONING_OUTPUT_TOKENS;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_CLIENT_OPERATION_DURATION;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_CLIENT_OPERATION_TIME_PER_OUTPUT_CHUNK;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_CLIENT_OPERATION_TIME_TO_FIRST_CHUNK;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_CLIENT_TOKEN_USAGE;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_EXECUTE_TOOL_DURATION;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_INVOKE_AGENT_DURATION;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_INVOKE_AGENT_INFERENCE_CALLS;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_INVOKE_AGENT_TOOL_CALLS;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_RETRIEVAL_DURATION;
import static io.opentelemetry.api.common.AttributeKey.longKey;
import static java.util.Map.entry;

import dev.spanmint.internal.edition.Edition.Field;
import dev.spanmint.internal.edition.Edition.Measure;
import dev.spanmint.internal.edition.Edition.Trait;
import dev.spanmint.usage.Usage.Count;
import io.opentelemetry.api.logs.Severity;
import io.opentelemetry.api.trace.SpanKind;
import java.util.Map;
import java.util.Set;

/** The table of each edition. {@code ConformanceTest} holds them to the registry. */
public final class Editions {
  public static final Edition V1_41 =
      new Edition(
          "https://opentelemetry.io/schemas/1.41.0",
          Map.of(
              Field.FLOW_NAME, GEN_AI_WORKFLOW_NAME,
              Field.AGENT_ID, GEN_AI_AGENT_ID,
              Field.AGENT_VERSION, GEN_AI_AGENT_VERSION,
              Field.AGENT_PROVIDER, GEN_AI_PROVIDER_NAME,
              Field.INFERENCE_TOP_K, GEN_AI_REQUEST_TOP_K,
              Field.RETRIEVAL_SOURCE, GEN_AI_DATA_SOURCE_ID,
              Field.RETRIEVAL_TOP_K, GEN_AI_REQUEST_TOP_K),
          Map.of(
              Count.INPUT, GEN_AI_USAGE_INPUT_TOKENS,
              Count.OUTPUT, GEN_AI_USAGE_OUTPUT_TOKENS,
              Count.CACHE_READ, GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS,
              Count.CACHE_WRITE, GEN_AI_USAGE_CACHE_CREATION_INPUT_TOKENS,
              Count.REASONING, GEN_AI_USAGE_REASONING_OUTPUT_TOKENS),
          Map.ofEntries(
              entry(Measure.INFERENCE_DURATION, GEN_AI_CLIENT_OPERATION_DURATION),
              entry(Measure.EMBEDDINGS_DURATION, GEN_AI_CLIENT_OPERATION_DURATION),
              entry(Measure.MODEL_OPERATION_DURATION, GEN_AI_CLIENT_OPERATION_DURATION),
              entry(Measure.TOOL_DURATION, GEN_AI_EXECUTE_TOOL_DURATION),
              entry(Measure.TOOL_OPERATION_DURATION, GEN_AI_CLIENT_OPERATION_DURATION),
              entry(Measure.AGENT_DURATION, GEN_AI_INVOKE_AGENT_DURATION),
              entry(Measure.FIRST_CHUNK, GEN_AI_CLIENT_OPERATION_TIME_TO_FIRST_CHUNK),
              entry(Measure.NEXT_CHUNK, GEN_AI_CLIENT_OPERATION_TIME_PER_OUTPUT_CHUNK),
              entry(Measure.TOKENS_BY_TYPE, GEN_AI_CLIENT_TOKEN_USAGE),
              entry(
                  Measure.CACHE_READ_BY_MODALITY,
                  GEN_AI_CLIENT_INFERENCE_USAGE_CACHE_READ_INPUT_TOKENS)),
          Map.of("mistral", "mistral_ai"),
          Set.of(),
          SpanKind.CLIENT,
          Severity.INFO);

  public static final Edition GENAI_0_1 =
      new Edition(
          "https://opentelemetry.io/schemas/semconv-genai-dev/0.1.0-dev",
          Map.of(
              Field.FLOW_NAME, GEN_AI_AGENT_NAME,
              Field.INFERENCE_TOP_K, longKey(GEN_AI_REQUEST_TOP_K.getKey()),
              Field.REASONING_LEVEL, GEN_AI_REQUEST_REASONING_LEVEL,
              Field.PREVIOUS_RESPONSE, GEN_AI_REQUEST_PREVIOUS_RESPONSE_ID,
              Field.RETRIEVAL_TOP_K, GEN_AI_RETRIEVAL_TOP_K),
          Map.of(
              Count.INPUT, GEN_AI_USAGE_INPUT_TOKENS,
              Count.OUTPUT, GEN_AI_USAGE_OUTPUT_TOKENS,
              Count.CACHE_READ, GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS,
              Count.CACHE_WRITE, GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS,
              Count.REASONING, GEN_AI_USAGE_REASONING_OUTPUT_TOKENS,
              Count.AUDIO_INPUT, GEN_AI_USAGE_AUDIO_INPUT_TOKENS,
              Count.AUDIO_OUTPUT, GEN_AI_USAGE_AUDIO_OUTPUT_TOKENS),
          Map.ofEntries(
              entry(Measure.INFERENCE_DURATION, GEN_AI_CLIENT_INFERENCE_DURATION),
              entry(Measure.EMBEDDINGS_DURATION, GEN_AI_CLIENT_EMBEDDINGS_DURATION),
              entry(Measure.MODEL_OPERATION_DURATION, GEN_AI_CLIENT_OPERATION_DURATION),
              entry(Measure.PLAIN_OPERATION_DURATION, GEN_AI_CLIENT_OPERATION_DURATION),
              entry(Measure.TOOL_DURATION, GEN_AI_EXECUTE_TOOL_DURATION),
              entry(Measure.RETRIEVAL_DURATION, GEN_AI_RETRIEVAL_DURATION),
              entry(Measure.AGENT_DURATION, GEN_AI_INVOKE_AGENT_DURATION),
              entry(Measure.OWN_INFERENCE_CALLS, GEN_AI_INVOKE_AGENT_INFERENCE_CALLS),
              entry(Measure.OWN_TOOL_CALLS, GEN_AI_INVOKE_AGENT_TOOL_CALLS),
              entry(Measure.FIRST_CHUNK, GEN_AI_CLIENT_INFERENCE_TIME_TO_FIRST_CHUNK),
              entry(Measure.NEXT_CHUNK, GEN_AI_CLIENT_INFERENCE_TIME_PER_OUTPUT_CHUNK),
              entry(Measure.INFERENCE_INPUT, GEN_AI_CLIENT_INFERENCE_OPERATION_INPUT_TOKENS),
              entry(Measure.INFERENCE_OUTPUT, GEN_AI_CLIENT_INFERENCE_OPERATION_OUTPUT_TOKENS),
              entry(Measure.EMBEDDINGS_INPUT, GEN_AI_CLIENT_EMBEDDINGS_OPERATION_INPUT_TOKENS),
              entry(Measure.INPUT_BY_MODALITY, GEN_AI_CLIENT_INFERENCE_USAGE_INPUT_TOKENS),
              entry(Measure.OUTPUT_BY_MODALITY, GEN_AI_CLIENT_INFERENCE_USAGE_OUTPUT_TOKENS),
              entry(
                  Measure.CACHE_READ_BY_MODALITY,
                  GEN_AI_CLIENT_INFERENCE_USAGE_CACHE_READ_INPUT_TOKENS),
              entry(
                  Measure.CACHE_WRITE_BY_MODALITY,
                  GEN_AI_CLIENT_INFERENCE_USAGE_CACHE_WRITE_INPUT_TOKENS),
              entry(Measure.REASONING, GEN_AI_CLIENT_INFERENCE_USAGE_REASONING_OUTPUT_TOKENS)),
          Map.of("mistral_ai", "mistral"),
          Set.of(
              Trait.STRUCTURED_CONTENT,
              Trait.USAGE_BY_MODALITY,
              Trait.DETAILS_EVENT_ALWAYS,
              Trait.EXCEPTIONS_AS_LOGS,
              Trait.EXCEPTION_EVENT_FOR_EACH_OPERATION),
          SpanKind.INTERNAL,
          Severity.DEBUG);

  private Editions() {}
}
