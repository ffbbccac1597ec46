// Written from the registry by SemconvSourcesTest. To change it, see docs/conventions-data.md.
package dev.spanmint.semconv;

import java.util.Arrays;
import java.util.List;

/** The client-side GenAI and MCP metrics of every edition, and Spanmint's own. */
public enum GenAiMetric {
  /** Tokens used by a model call. Only in edition 1.41. */
  GEN_AI_CLIENT_TOKEN_USAGE(
      "gen_ai.client.token.usage",
      "{token}",
      "Tokens used by a model call.",
      Buckets.UP_TO_67108864),

  /** How long a GenAI operation took. */
  GEN_AI_CLIENT_OPERATION_DURATION(
      "gen_ai.client.operation.duration",
      "s",
      "How long a GenAI operation took.",
      Buckets.UP_TO_81_92),

  /** The wait for the first streamed output. Only in edition 1.41. */
  GEN_AI_CLIENT_OPERATION_TIME_TO_FIRST_CHUNK(
      "gen_ai.client.operation.time_to_first_chunk",
      "s",
      "The wait for the first streamed output.",
      Buckets.UP_TO_81_92),

  /** The wait between chunks of streamed output. Only in edition 1.41. */
  GEN_AI_CLIENT_OPERATION_TIME_PER_OUTPUT_CHUNK(
      "gen_ai.client.operation.time_per_output_chunk",
      "s",
      "The wait between chunks of streamed output.",
      Buckets.UP_TO_81_92),

  /** The wait for the first streamed output. Only in edition 0.1. */
  GEN_AI_CLIENT_INFERENCE_TIME_TO_FIRST_CHUNK(
      "gen_ai.client.inference.time_to_first_chunk",
      "s",
      "The wait for the first streamed output.",
      Buckets.UP_TO_81_92),

  /** The wait between chunks of streamed output. Only in edition 0.1. */
  GEN_AI_CLIENT_INFERENCE_TIME_PER_OUTPUT_CHUNK(
      "gen_ai.client.inference.time_per_output_chunk",
      "s",
      "The wait between chunks of streamed output.",
      Buckets.UP_TO_81_92),

  /** How long an inference call took. Only in edition 0.1. */
  GEN_AI_CLIENT_INFERENCE_DURATION(
      "gen_ai.client.inference.duration",
      "s",
      "How long an inference call took.",
      Buckets.UP_TO_81_92),

  /** The input tokens of one inference call. Only in edition 0.1. */
  GEN_AI_CLIENT_INFERENCE_OPERATION_INPUT_TOKENS(
      "gen_ai.client.inference.operation.input_tokens",
      "{token}",
      "The input tokens of one inference call.",
      Buckets.UP_TO_67108864),

  /** The output tokens of one inference call. Only in edition 0.1. */
  GEN_AI_CLIENT_INFERENCE_OPERATION_OUTPUT_TOKENS(
      "gen_ai.client.inference.operation.output_tokens",
      "{token}",
      "The output tokens of one inference call.",
      Buckets.UP_TO_67108864),

  /** Input tokens used. Only in edition 0.1. */
  GEN_AI_CLIENT_INFERENCE_USAGE_INPUT_TOKENS(
      "gen_ai.client.inference.usage.input_tokens", "{token}", "Input tokens used."),

  /** Output tokens used. Only in edition 0.1. */
  GEN_AI_CLIENT_INFERENCE_USAGE_OUTPUT_TOKENS(
      "gen_ai.client.inference.usage.output_tokens", "{token}", "Output tokens used."),

  /** Input tokens read from a cache. */
  GEN_AI_CLIENT_INFERENCE_USAGE_CACHE_READ_INPUT_TOKENS(
      "gen_ai.client.inference.usage.cache_read.input_tokens",
      "{token}",
      "Input tokens read from a cache."),

  /** Input tokens written to a cache. Only in edition 0.1. */
  GEN_AI_CLIENT_INFERENCE_USAGE_CACHE_WRITE_INPUT_TOKENS(
      "gen_ai.client.inference.usage.cache_write.input_tokens",
      "{token}",
      "Input tokens written to a cache."),

  /** Output tokens spent on reasoning. Only in edition 0.1. */
  GEN_AI_CLIENT_INFERENCE_USAGE_REASONING_OUTPUT_TOKENS(
      "gen_ai.client.inference.usage.reasoning.output_tokens",
      "{token}",
      "Output tokens spent on reasoning."),

  /** How long an embeddings call took. Only in edition 0.1. */
  GEN_AI_CLIENT_EMBEDDINGS_DURATION(
      "gen_ai.client.embeddings.duration",
      "s",
      "How long an embeddings call took.",
      Buckets.UP_TO_81_92),

  /** The input tokens of one embeddings call. Only in edition 0.1. */
  GEN_AI_CLIENT_EMBEDDINGS_OPERATION_INPUT_TOKENS(
      "gen_ai.client.embeddings.operation.input_tokens",
      "{token}",
      "The input tokens of one embeddings call.",
      Buckets.UP_TO_67108864),

  /** How long a call to a remote agent took. Only in edition 0.1. */
  GEN_AI_CLIENT_INVOKE_AGENT_DURATION(
      "gen_ai.client.invoke_agent.duration",
      "s",
      "How long a call to a remote agent took.",
      Buckets.UP_TO_81_92),

  /** How long a tool call took. */
  GEN_AI_EXECUTE_TOOL_DURATION(
      "gen_ai.execute_tool.duration", "s", "How long a tool call took.", Buckets.UP_TO_81_92),

  /** How long an agent or workflow ran. */
  GEN_AI_INVOKE_AGENT_DURATION(
      "gen_ai.invoke_agent.duration",
      "s",
      "How long an agent or workflow ran.",
      Buckets.UP_TO_86400),

  /** The inference calls that one agent run made itself. Only in edition 0.1. */
  GEN_AI_INVOKE_AGENT_INFERENCE_CALLS(
      "gen_ai.invoke_agent.inference_calls",
      "{inference_call}",
      "The inference calls that one agent run made itself.",
      Buckets.UP_TO_128),

  /** The tool calls that one agent run made itself. Only in edition 0.1. */
  GEN_AI_INVOKE_AGENT_TOOL_CALLS(
      "gen_ai.invoke_agent.tool_calls",
      "{tool_call}",
      "The tool calls that one agent run made itself.",
      Buckets.UP_TO_128),

  /** How long a retrieval took. Only in edition 0.1. */
  GEN_AI_RETRIEVAL_DURATION(
      "gen_ai.retrieval.duration", "s", "How long a retrieval took.", Buckets.UP_TO_81_92),

  /** How long an MCP request or notification took, seen by its sender. */
  MCP_CLIENT_OPERATION_DURATION(
      "mcp.client.operation.duration",
      "s",
      "How long an MCP request or notification took, seen by its sender.",
      Buckets.UP_TO_300),

  /** How long an MCP session lasted, seen by the client. */
  MCP_CLIENT_SESSION_DURATION(
      "mcp.client.session.duration",
      "s",
      "How long an MCP session lasted, seen by the client.",
      Buckets.UP_TO_300),

  /** How long an MCP request or notification took, seen by its receiver. */
  MCP_SERVER_OPERATION_DURATION(
      "mcp.server.operation.duration",
      "s",
      "How long an MCP request or notification took, seen by its receiver.",
      Buckets.UP_TO_300),

  /** How long an MCP session lasted, seen by the server. */
  MCP_SERVER_SESSION_DURATION(
      "mcp.server.session.duration",
      "s",
      "How long an MCP session lasted, seen by the server.",
      Buckets.UP_TO_300),

  /** What model calls, tools and retrievals cost, in US dollars. */
  SPANMINT_CLIENT_COST(
      "spanmint.client.cost",
      "{USD}",
      "What model calls, tools and retrievals cost, in US dollars."),

  /** The model calls that have no known cost. */
  SPANMINT_CLIENT_UNPRICED_CALLS(
      "spanmint.client.unpriced_calls", "{call}", "The model calls that have no known cost."),

  /** The agents and flows that passed their budget. */
  SPANMINT_BUDGET_OVERRUNS(
      "spanmint.budget.overruns", "{overrun}", "The agents and flows that passed their budget.");

  private final String metricName;
  private final String unit;
  private final String description;

  @SuppressWarnings("ImmutableEnumChecker") // Never changed, and never handed out.
  private final double[] buckets;

  GenAiMetric(String metricName, String unit, String description, double... buckets) {
    this.metricName = metricName;
    this.unit = unit;
    this.description = description;
    this.buckets = buckets;
  }

  /** The instrument's name. */
  public String metricName() {
    return metricName;
  }

  /** The instrument's unit. */
  public String unit() {
    return unit;
  }

  /** The instrument's description. */
  public String description() {
    return description;
  }

  /** A histogram's advised bucket boundaries. Empty for a counter. */
  public List<Double> buckets() {
    return Arrays.stream(buckets).boxed().toList();
  }

  private static final class Buckets {
    static final double[] UP_TO_67108864 = {
      1, 4, 16, 64, 256, 1024, 4096, 16384, 65536, 262144, 1048576, 4194304, 16777216, 67108864
    };
    static final double[] UP_TO_81_92 = {
      0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64, 1.28, 2.56, 5.12, 10.24, 20.48, 40.96, 81.92
    };
    static final double[] UP_TO_86400 = {
      0.1, 0.2, 0.4, 0.8, 1.6, 3.2, 6.4, 12.8, 25.6, 51.2, 102.4, 204.8, 409.6, 900, 1800, 3600,
      7200, 14400, 43200, 86400
    };
    static final double[] UP_TO_128 = {1, 2, 4, 8, 16, 32, 64, 128};
    static final double[] UP_TO_300 = {
      0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300
    };
  }
}
