package dev.spanmint.internal.signals;

import static dev.spanmint.semconv.CoreAttributes.ERROR_TYPE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_AGENT_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_MODEL;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOKEN_MODALITY;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOKEN_TYPE;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_TOOL_TYPE;
import static dev.spanmint.semconv.GenAiMetric.SPANMINT_BUDGET_OVERRUNS;
import static dev.spanmint.semconv.GenAiMetric.SPANMINT_CLIENT_COST;
import static dev.spanmint.semconv.GenAiMetric.SPANMINT_CLIENT_UNPRICED_CALLS;
import static dev.spanmint.semconv.SpanmintAttributes.UNPRICED_REASON;
import static java.util.Objects.requireNonNull;

import dev.spanmint.internal.edition.Edition;
import dev.spanmint.internal.edition.Edition.Measure;
import dev.spanmint.internal.faults.Faults;
import dev.spanmint.internal.price.Quote;
import dev.spanmint.internal.usage.ModelCall;
import dev.spanmint.internal.usage.OperationKind;
import dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues;
import dev.spanmint.semconv.GenAiAttributes.GenAiTokenModalityValues;
import dev.spanmint.semconv.GenAiAttributes.GenAiTokenTypeValues;
import dev.spanmint.semconv.GenAiMetric;
import dev.spanmint.spi.extension.FixedLabelMeter;
import dev.spanmint.usage.Usage;
import dev.spanmint.usage.Usage.Count;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.metrics.MeterBuilder;
import io.opentelemetry.api.metrics.MeterProvider;
import io.opentelemetry.context.Context;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records what the edition has a metric for. In each method, the context gives the exemplar. */
public final class Metrics {
  public final Labels labels;
  private final Instruments instruments;
  private final Map<Measure, GenAiMetric> metrics;
  private final Series model = Series.ofModel(ERROR_TYPE);
  private final Series cost = Series.ofModel(GEN_AI_AGENT_NAME);
  private final Series charge =
      new Series(List.of(GEN_AI_OPERATION_NAME, GEN_AI_TOOL_NAME, GEN_AI_AGENT_NAME));
  private final Series unpriced = Series.ofModel(UNPRICED_REASON);
  private final Series tokenType = Series.ofModel(GEN_AI_TOKEN_TYPE);
  private final Series modality = Series.ofModel(GEN_AI_TOKEN_MODALITY);
  private final Series tool =
      new Series(List.of(GEN_AI_TOOL_NAME, GEN_AI_TOOL_TYPE, GEN_AI_AGENT_NAME, ERROR_TYPE));
  private final Series operation =
      new Series(
          List.of(GEN_AI_OPERATION_NAME, GEN_AI_AGENT_NAME, GEN_AI_REQUEST_MODEL, ERROR_TYPE));

  private Metrics(Meter meter, Edition edition, Labels labels) {
    this.labels = labels;
    instruments = new Instruments(meter);
    metrics = new EnumMap<>(edition.metrics());
  }

  /** Returns null if measurements would go nowhere. */
  public static @Nullable Metrics of(
      OpenTelemetry openTelemetry, Edition edition, Collection<String> labelKeys, Faults faults) {
    MeterBuilder meter = openTelemetry.meterBuilder(InstrumentationScope.NAME);
    // Building the meter that does nothing would load dozens of classes.
    if (meter == MeterProvider.noop().meterBuilder(InstrumentationScope.NAME)) {
      return null;
    }
    Meter built =
        meter
            .setInstrumentationVersion(InstrumentationScope.VERSION)
            .setSchemaUrl(edition.schemaUrl())
            .build();
    if (built instanceof FixedLabelMeter fixed) {
      fixed.expectLabels(labelKeys.stream().map(AttributeKey::stringKey).toList());
    }
    return new Metrics(built, edition, new Labels(labelKeys, faults));
  }

  public void invocation(
      String operationName,
      String name,
      @Nullable String requestModel,
      @Nullable String error,
      double seconds,
      Context context) {
    Attributes series = operation.of(operationName, name, requestModel, error);
    seconds(Measure.AGENT_DURATION, seconds, series, context);
  }

  public boolean hasOwnCalls() {
    return metrics.containsKey(Measure.OWN_INFERENCE_CALLS);
  }

  public void ownCalls(
      String operationName, String name, long inferences, long tools, Context context) {
    Attributes series = operation.of(operationName, name, null, null);
    amount(Measure.OWN_INFERENCE_CALLS, inferences, series, Attributes.empty(), context);
    amount(Measure.OWN_TOOL_CALLS, tools, series, Attributes.empty(), context);
  }

  public void tool(
      String name,
      String type,
      @Nullable String agent,
      @Nullable String error,
      double seconds,
      Context context) {
    seconds(Measure.TOOL_DURATION, seconds, tool.of(name, type, agent, error), context);
    Attributes series = operation.of(GenAiOperationNameValues.EXECUTE_TOOL, null, null, error);
    seconds(Measure.TOOL_OPERATION_DURATION, seconds, series, context);
  }

  public void retrieval(@Nullable String error, double seconds, Context context) {
    Attributes series = operation.of(GenAiOperationNameValues.RETRIEVAL, null, null, error);
    seconds(Measure.RETRIEVAL_DURATION, seconds, series, context);
  }

  public void duration(ModelCall call, @Nullable String error, double seconds, Context context) {
    Measure measure =
        switch (call.kind) {
          case INFERENCE -> Measure.INFERENCE_DURATION;
          case EMBEDDINGS -> Measure.EMBEDDINGS_DURATION;
          default ->
              call.usage().isKnown()
                  ? Measure.MODEL_OPERATION_DURATION
                  : Measure.PLAIN_OPERATION_DURATION;
        };
    seconds(measure, seconds, model.of(call, error), context);
  }

  /** Takes the time to a stream's first chunk, or between two later ones. */
  public void chunk(Measure measure, ModelCall call, double seconds, Context context) {
    seconds(measure, seconds, model.of(call, null), context);
  }

  public void cost(ModelCall call, @Nullable String agent, Context context) {
    Quote quote = requireNonNull(call.quote);
    if (quote.isPriced()) {
      dollars(quote.dollars(), cost.of(call, agent), call.labels, context);
    } else {
      count(
          SPANMINT_CLIENT_UNPRICED_CALLS,
          1,
          unpriced.of(call, quote.reasonValue()),
          call.labels,
          context);
    }
  }

  /** Adds what a tool call, or without a name a retrieval, cost. */
  public void charge(
      String operationName,
      @Nullable String toolName,
      @Nullable String agent,
      double dollars,
      Attributes values,
      Context context) {
    dollars(dollars, charge.of(operationName, toolName, agent, null), values, context);
  }

  public void overrun(String operationName, String name, Attributes values, Context context) {
    count(
        SPANMINT_BUDGET_OVERRUNS,
        1,
        operation.of(operationName, name, null, null),
        values,
        context);
  }

  public void usage(ModelCall call, @Nullable String error, Context context) {
    Usage usage = call.usage();
    if (metrics.containsKey(Measure.TOKENS_BY_TYPE)) {
      Attributes input = tokenType.of(call, GenAiTokenTypeValues.INPUT);
      Attributes output = tokenType.of(call, GenAiTokenTypeValues.OUTPUT);
      amount(Measure.TOKENS_BY_TYPE, usage.input(), input, call.labels, context);
      amount(Measure.TOKENS_BY_TYPE, usage.output(), output, call.labels, context);
    }
    if (call.kind == OperationKind.EMBEDDINGS) {
      ofOperation(Measure.EMBEDDINGS_INPUT, call, usage.input(), error, context);
      return;
    }
    ofOperation(Measure.INFERENCE_INPUT, call, usage.input(), error, context);
    ofOperation(Measure.INFERENCE_OUTPUT, call, usage.output(), error, context);
    byModality(
        Measure.INPUT_BY_MODALITY, call, usage.input(), usage.get(Count.AUDIO_INPUT), context);
    byModality(
        Measure.OUTPUT_BY_MODALITY, call, usage.output(), usage.get(Count.AUDIO_OUTPUT), context);
    byModality(Measure.CACHE_READ_BY_MODALITY, call, usage.get(Count.CACHE_READ), 0, context);
    byModality(Measure.CACHE_WRITE_BY_MODALITY, call, usage.get(Count.CACHE_WRITE), 0, context);
    count(Measure.REASONING, usage.get(Count.REASONING), model, call, null, context);
  }

  /** Records a duration in a metric that the caller has chosen. */
  public void seconds(GenAiMetric metric, double value, Attributes series, Context context) {
    instruments.seconds(metric, value, series, context);
  }

  private void seconds(Measure measure, double value, Attributes series, Context context) {
    GenAiMetric metric = metrics.get(measure);
    if (metric != null) {
      instruments.seconds(metric, value, series, context);
    }
  }

  private void dollars(double value, Attributes series, Attributes values, Context context) {
    instruments.dollars(
        SPANMINT_CLIENT_COST, value, labels.on(SPANMINT_CLIENT_COST, series, values), context);
  }

  private void amount(
      Measure measure, long value, Attributes series, Attributes values, Context context) {
    GenAiMetric metric = metrics.get(measure);
    if (metric != null && value >= 0) {
      instruments.amount(metric, value, labels.on(metric, series, values), context);
    }
  }

  /** The metrics of single operations count a failed call with no usage as zero. */
  private void ofOperation(
      Measure measure, ModelCall call, long tokens, @Nullable String error, Context context) {
    if (metrics.containsKey(measure)) {
      long value = error != null ? Math.max(tokens, 0) : tokens;
      amount(measure, value, model.of(call, error), call.labels, context);
    }
  }

  private void byModality(
      Measure measure, ModelCall call, long total, long audio, Context context) {
    long attributed = Math.max(0, Math.min(audio, total));
    count(measure, attributed, modality, call, GenAiTokenModalityValues.AUDIO, context);
    count(measure, total - attributed, modality, call, GenAiTokenModalityValues.UNKNOWN, context);
  }

  private void count(
      Measure measure,
      long value,
      Series series,
      ModelCall call,
      @Nullable String last,
      Context context) {
    GenAiMetric metric = metrics.get(measure);
    if (metric != null && value > 0) {
      count(metric, value, series.of(call, last), call.labels, context);
    }
  }

  private void count(
      GenAiMetric metric, long value, Attributes series, Attributes values, Context context) {
    instruments.count(metric, value, labels.on(metric, series, values), context);
  }
}
