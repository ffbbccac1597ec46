package dev.spanmint.benchmarks;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_AGENT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROVIDER_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_MODEL;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOKEN_TYPE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_TYPE;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_CLIENT_OPERATION_DURATION;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_CLIENT_TOKEN_USAGE;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_EXECUTE_TOOL_DURATION;
import static dev.spanmint.semconv.GenAiMetric.GEN_AI_INVOKE_AGENT_DURATION;

import dev.spanmint.semconv.GenAiMetric;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.DoubleCounter;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.metrics.LongHistogram;
import io.opentelemetry.api.metrics.Meter;

/** The metrics of {@link HandTracedAssistant}, with every series built ahead. */
final class HandMetrics {
  private static final Attributes AGENT =
      Attributes.of(GEN_AI_OPERATION_NAME, "invoke_agent", GEN_AI_AGENT_NAME, "assistant");
  private static final Attributes CHAT =
      Attributes.of(
          GEN_AI_OPERATION_NAME,
          "chat",
          GEN_AI_PROVIDER_NAME,
          "anthropic",
          GEN_AI_REQUEST_MODEL,
          "claude-sonnet-5");
  private static final Attributes AGENTS_CHAT =
      CHAT.toBuilder().put(GEN_AI_AGENT_NAME, "assistant").build();
  private static final Attributes INPUT = CHAT.toBuilder().put(GEN_AI_TOKEN_TYPE, "input").build();
  private static final Attributes OUTPUT =
      CHAT.toBuilder().put(GEN_AI_TOKEN_TYPE, "output").build();
  private static final Attributes ANY_TOOL = Attributes.of(GEN_AI_OPERATION_NAME, "execute_tool");
  private static final Attributes TOOL =
      Attributes.of(GEN_AI_TOOL_NAME, "get_weather", GEN_AI_TOOL_TYPE, "function");
  private static final Attributes AGENTS_TOOL =
      TOOL.toBuilder().put(GEN_AI_AGENT_NAME, "assistant").build();

  private final DoubleHistogram agentDuration;
  private final DoubleHistogram toolDuration;
  private final DoubleHistogram operationDuration;
  private final LongHistogram tokens;
  private final DoubleCounter cost;

  HandMetrics(Meter meter) {
    agentDuration = seconds(meter, GEN_AI_INVOKE_AGENT_DURATION);
    toolDuration = seconds(meter, GEN_AI_EXECUTE_TOOL_DURATION);
    operationDuration = seconds(meter, GEN_AI_CLIENT_OPERATION_DURATION);
    tokens =
        meter
            .histogramBuilder("gen_ai.client.token.usage")
            .ofLongs()
            .setUnit("{token}")
            .setExplicitBucketBoundariesAdvice(
                GEN_AI_CLIENT_TOKEN_USAGE.buckets().stream().map(Double::longValue).toList())
            .build();
    cost = meter.counterBuilder("spanmint.client.cost").ofDoubles().setUnit("{USD}").build();
  }

  void agent(long start) {
    agentDuration.record(since(start), AGENT);
  }

  void chat(long start, Assistant.Reply reply, double dollars, boolean inAgent) {
    operationDuration.record(since(start), CHAT);
    tokens.record(reply.inputTokens(), INPUT);
    tokens.record(reply.outputTokens(), OUTPUT);
    cost.add(dollars, inAgent ? AGENTS_CHAT : CHAT);
  }

  void tool(long start, boolean inAgent) {
    double seconds = since(start);
    toolDuration.record(seconds, inAgent ? AGENTS_TOOL : TOOL);
    operationDuration.record(seconds, ANY_TOOL);
  }

  private static double since(long start) {
    return (System.nanoTime() - start) / 1e9;
  }

  private static DoubleHistogram seconds(Meter meter, GenAiMetric metric) {
    return meter
        .histogramBuilder(metric.metricName())
        .setUnit("s")
        .setExplicitBucketBoundariesAdvice(metric.buckets())
        .build();
  }
}
