package dev.spanmint;

import static dev.spanmint.semconv.CoreAttributes.ERROR_TYPE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_AGENT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_MODEL;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOKEN_MODALITY;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOKEN_TYPE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_TYPE;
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
import static dev.spanmint.semconv.GenAiMetric.SPANMINT_CLIENT_COST;

import dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues;
import dev.spanmint.semconv.GenAiAttributes.GenAiTokenModalityValues;
import dev.spanmint.semconv.GenAiAttributes.GenAiTokenTypeValues;
import dev.spanmint.semconv.GenAiMetric;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.metrics.MeterBuilder;
import io.opentelemetry.api.metrics.MeterProvider;
import io.opentelemetry.context.Context;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says which instruments each edition has for each operation. The context gives the exemplar. */
final class Metrics {
  final Instruments instruments;

  private final boolean latest;
  private final Series model = Series.ofModel(ERROR_TYPE);
  private final Series tokens;
  private final Series tool =
      new Series(List.of(GEN_AI_TOOL_NAME, GEN_AI_TOOL_TYPE, GEN_AI_AGENT_NAME, ERROR_TYPE));
  private final Series operation =
      new Series(
          List.of(GEN_AI_OPERATION_NAME, GEN_AI_AGENT_NAME, GEN_AI_REQUEST_MODEL, ERROR_TYPE));

  private Metrics(Meter meter, Conventions conventions) {
    instruments = new Instruments(meter);
    latest = conventions == Conventions.GENAI_0_1;
    tokens = Series.ofModel(latest ? GEN_AI_TOKEN_MODALITY : GEN_AI_TOKEN_TYPE);
  }

  /** Returns null if measurements would go nowhere. */
  static @Nullable Metrics of(OpenTelemetry openTelemetry, Conventions conventions) {
    MeterBuilder meter = openTelemetry.meterBuilder(Recorder.SCOPE_NAME);
    // Building the meter that does nothing would load dozens of classes.
    if (meter == MeterProvider.noop().meterBuilder(Recorder.SCOPE_NAME)) {
      return null;
    }
    return new Metrics(
        meter
            .setInstrumentationVersion(Recorder.SCOPE_VERSION)
            .setSchemaUrl(conventions.schemaUrl)
            .build(),
        conventions);
  }

  void invocation(
      String operationName,
      String name,
      @Nullable String requestModel,
      @Nullable String error,
      double seconds,
      Context context) {
    instruments.seconds(
        GEN_AI_INVOKE_AGENT_DURATION,
        seconds,
        operation.of(operationName, name, requestModel, error),
        context);
  }

  void ownCalls(String operationName, String name, long inferences, long tools, Context context) {
    if (latest) {
      Attributes series = operation.of(operationName, name, null, null);
      instruments.amount(GEN_AI_INVOKE_AGENT_INFERENCE_CALLS, inferences, series, context);
      instruments.amount(GEN_AI_INVOKE_AGENT_TOOL_CALLS, tools, series, context);
    }
  }

  void tool(
      String name,
      String type,
      @Nullable String agent,
      @Nullable String error,
      double seconds,
      Context context) {
    instruments.seconds(
        GEN_AI_EXECUTE_TOOL_DURATION, seconds, tool.of(name, type, agent, error), context);
    if (!latest) {
      instruments.seconds(
          GEN_AI_CLIENT_OPERATION_DURATION,
          seconds,
          operation.of(GenAiOperationNameValues.EXECUTE_TOOL, null, null, error),
          context);
    }
  }

  void retrieval(@Nullable String error, double seconds, Context context) {
    if (latest) {
      instruments.seconds(
          GEN_AI_RETRIEVAL_DURATION,
          seconds,
          operation.of(GenAiOperationNameValues.RETRIEVAL, null, null, error),
          context);
    }
  }

  void duration(ModelCall call, @Nullable String error, double seconds, Context context) {
    if (latest || call.kind.alwaysCallsModel() || call.usage.isKnown()) {
      GenAiMetric metric =
          latest && call.kind == OperationKind.INFERENCE
              ? GEN_AI_CLIENT_INFERENCE_DURATION
              : latest && call.kind == OperationKind.EMBEDDINGS
                  ? GEN_AI_CLIENT_EMBEDDINGS_DURATION
                  : GEN_AI_CLIENT_OPERATION_DURATION;
      instruments.seconds(metric, seconds, model.of(call, error), context);
    }
  }

  void firstChunk(ModelCall call, double seconds, Context context) {
    GenAiMetric metric =
        latest
            ? GEN_AI_CLIENT_INFERENCE_TIME_TO_FIRST_CHUNK
            : GEN_AI_CLIENT_OPERATION_TIME_TO_FIRST_CHUNK;
    instruments.seconds(metric, seconds, model.of(call, null), context);
  }

  void nextChunk(ModelCall call, double seconds, Context context) {
    GenAiMetric metric =
        latest
            ? GEN_AI_CLIENT_INFERENCE_TIME_PER_OUTPUT_CHUNK
            : GEN_AI_CLIENT_OPERATION_TIME_PER_OUTPUT_CHUNK;
    instruments.seconds(metric, seconds, model.of(call, null), context);
  }

  void cost(ModelCall call, Context context) {
    if (!Double.isNaN(call.cost)) {
      instruments.dollars(SPANMINT_CLIENT_COST, call.cost, model.of(call, null), context);
    }
  }

  void usage(ModelCall call, @Nullable String error, Context context) {
    TokenUsage usage = call.usage;
    if (!latest) {
      ifKnown(
          GEN_AI_CLIENT_TOKEN_USAGE,
          usage.input,
          tokens.of(call, GenAiTokenTypeValues.INPUT),
          context);
      ifKnown(
          GEN_AI_CLIENT_TOKEN_USAGE,
          usage.output,
          tokens.of(call, GenAiTokenTypeValues.OUTPUT),
          context);
      return;
    }
    // In 0.1 a failed call with no usage counts as zero.
    long least = error != null ? 0 : TokenUsage.UNKNOWN;
    Attributes series = model.of(call, error);
    if (call.kind == OperationKind.EMBEDDINGS) {
      ifKnown(
          GEN_AI_CLIENT_EMBEDDINGS_OPERATION_INPUT_TOKENS,
          Math.max(usage.input, least),
          series,
          context);
      return;
    }
    ifKnown(
        GEN_AI_CLIENT_INFERENCE_OPERATION_INPUT_TOKENS,
        Math.max(usage.input, least),
        series,
        context);
    ifKnown(
        GEN_AI_CLIENT_INFERENCE_OPERATION_OUTPUT_TOKENS,
        Math.max(usage.output, least),
        series,
        context);
    byModality(
        GEN_AI_CLIENT_INFERENCE_USAGE_INPUT_TOKENS, call, usage.input, usage.audioInput, context);
    byModality(
        GEN_AI_CLIENT_INFERENCE_USAGE_OUTPUT_TOKENS,
        call,
        usage.output,
        usage.audioOutput,
        context);
    byModality(
        GEN_AI_CLIENT_INFERENCE_USAGE_CACHE_READ_INPUT_TOKENS, call, usage.cacheRead, 0, context);
    byModality(
        GEN_AI_CLIENT_INFERENCE_USAGE_CACHE_WRITE_INPUT_TOKENS, call, usage.cacheWrite, 0, context);
    if (usage.reasoning > 0) {
      instruments.count(
          GEN_AI_CLIENT_INFERENCE_USAGE_REASONING_OUTPUT_TOKENS,
          usage.reasoning,
          model.of(call, null),
          context);
    }
  }

  private void ifKnown(GenAiMetric metric, long count, Attributes series, Context context) {
    if (count >= 0) {
      instruments.amount(metric, count, series, context);
    }
  }

  private void byModality(
      GenAiMetric metric, ModelCall call, long total, long audio, Context context) {
    long attributed = Math.max(0, Math.min(audio, total));
    if (attributed > 0) {
      instruments.count(
          metric, attributed, tokens.of(call, GenAiTokenModalityValues.AUDIO), context);
    }
    if (total > attributed) {
      instruments.count(
          metric, total - attributed, tokens.of(call, GenAiTokenModalityValues.UNKNOWN), context);
    }
  }
}
