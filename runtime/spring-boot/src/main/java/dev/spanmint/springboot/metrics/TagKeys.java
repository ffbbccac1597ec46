package dev.spanmint.springboot.metrics;

import static dev.spanmint.semconv.CoreAttributes.ERROR_TYPE;
import static dev.spanmint.semconv.CoreAttributes.NETWORK_PROTOCOL_NAME;
import static dev.spanmint.semconv.CoreAttributes.NETWORK_TRANSPORT;
import static dev.spanmint.semconv.CoreAttributes.RPC_RESPONSE_STATUS_CODE;
import static dev.spanmint.semconv.CoreAttributes.RPC_STATUS_CODE;
import static dev.spanmint.semconv.CoreAttributes.SERVER_ADDRESS;
import static dev.spanmint.semconv.CoreAttributes.SERVER_PORT;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_AGENT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROMPT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROVIDER_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_MODEL;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RESPONSE_MODEL;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOKEN_MODALITY;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOKEN_TYPE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_TYPE;
import static dev.spanmint.semconv.GenAiAttributes.MCP_METHOD_NAME;
import static dev.spanmint.semconv.GenAiAttributes.MCP_PROTOCOL_VERSION;
import static dev.spanmint.semconv.SpanmintAttributes.UNPRICED_REASON;

import dev.spanmint.semconv.GenAiMetric;
import io.opentelemetry.api.common.AttributeKey;
import java.util.List;
import java.util.stream.Stream;

/**
 * Every key that a metric's series can have. Prometheus's registry wants the same tags on all
 * meters of a name, so one that a series lacks is empty, which Prometheus reads as absent.
 */
final class TagKeys {
  private static final List<AttributeKey<?>> MODEL =
      List.of(
          GEN_AI_OPERATION_NAME,
          GEN_AI_PROVIDER_NAME,
          GEN_AI_REQUEST_MODEL,
          GEN_AI_RESPONSE_MODEL,
          SERVER_ADDRESS,
          SERVER_PORT);
  private static final List<AttributeKey<?>> AGENT =
      List.of(GEN_AI_OPERATION_NAME, GEN_AI_AGENT_NAME);
  private static final List<AttributeKey<?>> MCP =
      List.of(
          NETWORK_TRANSPORT,
          NETWORK_PROTOCOL_NAME,
          MCP_PROTOCOL_VERSION,
          SERVER_ADDRESS,
          SERVER_PORT,
          ERROR_TYPE);

  private TagKeys() {}

  static List<AttributeKey<?>> of(GenAiMetric metric) {
    return switch (metric) {
      case SPANMINT_CLIENT_COST -> with(MODEL, GEN_AI_AGENT_NAME, GEN_AI_TOOL_NAME);
      case GEN_AI_CLIENT_OPERATION_TIME_TO_FIRST_CHUNK,
          GEN_AI_CLIENT_OPERATION_TIME_PER_OUTPUT_CHUNK,
          GEN_AI_CLIENT_INFERENCE_TIME_TO_FIRST_CHUNK,
          GEN_AI_CLIENT_INFERENCE_TIME_PER_OUTPUT_CHUNK,
          GEN_AI_CLIENT_INFERENCE_USAGE_REASONING_OUTPUT_TOKENS ->
          MODEL;
      case GEN_AI_CLIENT_OPERATION_DURATION,
          GEN_AI_CLIENT_INFERENCE_DURATION,
          GEN_AI_CLIENT_INFERENCE_OPERATION_INPUT_TOKENS,
          GEN_AI_CLIENT_INFERENCE_OPERATION_OUTPUT_TOKENS,
          GEN_AI_CLIENT_EMBEDDINGS_DURATION,
          GEN_AI_CLIENT_EMBEDDINGS_OPERATION_INPUT_TOKENS,
          GEN_AI_CLIENT_INVOKE_AGENT_DURATION ->
          with(MODEL, ERROR_TYPE);
      case GEN_AI_CLIENT_INFERENCE_USAGE_INPUT_TOKENS,
          GEN_AI_CLIENT_INFERENCE_USAGE_OUTPUT_TOKENS,
          GEN_AI_CLIENT_INFERENCE_USAGE_CACHE_READ_INPUT_TOKENS,
          GEN_AI_CLIENT_INFERENCE_USAGE_CACHE_WRITE_INPUT_TOKENS ->
          with(MODEL, GEN_AI_TOKEN_MODALITY);
      case GEN_AI_CLIENT_TOKEN_USAGE -> with(MODEL, GEN_AI_TOKEN_TYPE);
      case SPANMINT_CLIENT_UNPRICED_CALLS -> with(MODEL, UNPRICED_REASON);
      case GEN_AI_INVOKE_AGENT_DURATION -> with(AGENT, GEN_AI_REQUEST_MODEL, ERROR_TYPE);
      case GEN_AI_INVOKE_AGENT_INFERENCE_CALLS,
          GEN_AI_INVOKE_AGENT_TOOL_CALLS,
          SPANMINT_BUDGET_OVERRUNS ->
          AGENT;
      case GEN_AI_EXECUTE_TOOL_DURATION ->
          List.of(GEN_AI_TOOL_NAME, GEN_AI_TOOL_TYPE, GEN_AI_AGENT_NAME, ERROR_TYPE);
      case GEN_AI_RETRIEVAL_DURATION -> List.of(GEN_AI_OPERATION_NAME, ERROR_TYPE);
      case MCP_CLIENT_SESSION_DURATION, MCP_SERVER_SESSION_DURATION -> MCP;
      case MCP_CLIENT_OPERATION_DURATION, MCP_SERVER_OPERATION_DURATION ->
          with(
              MCP,
              MCP_METHOD_NAME,
              GEN_AI_OPERATION_NAME,
              GEN_AI_TOOL_NAME,
              GEN_AI_PROMPT_NAME,
              RPC_RESPONSE_STATUS_CODE,
              RPC_STATUS_CODE);
    };
  }

  /** Tells whether a metric also has the application's own labels, as those of spend do. */
  static boolean takesLabels(GenAiMetric metric) {
    return metric.unit().equals("{token}") || metric.metricName().startsWith("spanmint.");
  }

  private static List<AttributeKey<?>> with(List<AttributeKey<?>> common, AttributeKey<?>... more) {
    return Stream.concat(common.stream(), Stream.of(more)).toList();
  }
}
