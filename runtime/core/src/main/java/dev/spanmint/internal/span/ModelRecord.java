package dev.spanmint.internal.span;

import static dev.spanmint.semconv.SpanmintAttributes.COST_SOURCE;
import static dev.spanmint.semconv.SpanmintAttributes.COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.UNPRICED_REASON;
import static dev.spanmint.semconv.SpanmintAttributes.USAGE_ESTIMATED;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.spanmint.content.Encoder;
import dev.spanmint.internal.edition.Edition;
import dev.spanmint.internal.price.Quote;
import dev.spanmint.internal.signals.Metrics;
import dev.spanmint.internal.usage.Dollars;
import dev.spanmint.internal.usage.Estimate;
import dev.spanmint.internal.usage.LedgerEntry;
import dev.spanmint.internal.usage.ModelCall;
import dev.spanmint.internal.usage.OperationKind;
import dev.spanmint.internal.usage.Refusals;
import dev.spanmint.internal.usage.UsageKeys;
import dev.spanmint.semconv.SpanmintAttributes.CostSourceValues;
import dev.spanmint.usage.Usage;
import io.opentelemetry.api.common.AttributeKey;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What a span that may call a model does beyond other spans: its call's account, and showing it.
 */
public sealed class ModelRecord permits Inference {
  private static final Usage.Count[] COUNTS = Usage.Count.values();
  private static final String BY_MODALITY = "gen_ai\\.usage\\.(text|image|audio)\\..*";

  public final ModelCall call;
  final LiveSpan span;

  /** Null unless an estimator is set. */
  public @Nullable Estimate estimate;

  /** Null until the span is opened. */
  public @Nullable LedgerEntry entry;

  /** Counts that are shown but not priced, by key. Null while there are none. */
  private volatile @Nullable Map<String, Object> otherCounts;

  ModelRecord(LiveSpan span, ModelCall call) {
    this.span = span;
    this.call = call;
  }

  public static ModelRecord of(LiveSpan span, ModelCall call) {
    return call.kind == OperationKind.INFERENCE
        ? new Inference(span, call)
        : new ModelRecord(span, call);
  }

  public void open(@Nullable LedgerEntry around) {
    call.startMillis = span.recorder.now();
    Turn turn = span.turn();
    call.conversation = turn.conversation();
    call.labels = span.recorder.labelsOf(turn, call.kind);
    entry = span.recorder.ledger.open(around, Owner.totalsOf(span.owner), call);
    offerProvider();
  }

  /** Undoes {@link #open}. */
  public void leave() {
    requireNonNull(entry).closeAsNoCall();
  }

  public void startEstimating(@Nullable Encoder<Object> generated) {
    if (span.recorder.tokenizer != null && call.kind.alwaysCallsModel()) {
      estimate = new Estimate(span.recorder.tokenizer, call, generated, span.recorder.faults);
      span.estimates = true;
    }
  }

  /** Notes an attribute that the account depends on. Tells whether it is written at the end. */
  public boolean intercept(String key, Object value) {
    if (key.startsWith(UsageKeys.PREFIX)) {
      setCount(key, value);
      return true;
    }
    relabel(key, value);
    switch (key) {
      case "spanmint.cost_usd" -> {
        stateCost(Dollars.of(value));
        return true;
      }
      case "gen_ai.provider.name" -> {
        call.provider = span.recorder.edition.providerName(value.toString());
        offerProvider();
      }
      case "gen_ai.request.model" -> {
        call.requestModel = value.toString();
        span.otelSpan().updateName(span.spanName());
      }
      case "gen_ai.response.id" -> call.responseId = value.toString();
      case "gen_ai.response.model" -> call.responseModel = value.toString();
      case "openai.response.service_tier" ->
          call.change(usage -> usage.withServiceTier(value.toString()));
      case "server.address" -> call.serverAddress = value.toString();
      case "server.port" -> call.serverPort = value instanceof Long port ? port.intValue() : 0;
      default -> {}
    }
    return false;
  }

  public void stateCost(double dollars) {
    if (Dollars.isAmount(dollars, "cost", span.recorder.faults)) {
      call.quote = new Quote(dollars, CostSourceValues.USER, null);
    }
  }

  /** Keeps the metrics in step with a span that has its own value for an inherited key. */
  void relabel(String key, @Nullable Object value) {
    if (span.recorder.metrics != null) {
      call.labels = span.recorder.metrics.labels.with(call.labels, key, value);
    }
  }

  /** Closes the account, and shows the figures if this is the span that carries them. */
  public void close(Ending ending, double seconds) {
    LedgerEntry own = requireNonNull(entry);
    boolean shownInside = own.isUsageShownInside();
    call.startNanos = span.startNanos;
    call.brokeOff = span.errorType != null || !ending.returned();
    // Once part of a reply has come the model has worked, whatever failed later.
    if (call.brokeOff
        && !call.usage().isKnown()
        && !hasOutput()
        && (Refusals.isRefusal(span.errorType)
            || (call.responseId == null && Refusals.isNoConnection(ending.failure())))) {
      call.report(Usage.REFUSED);
    }
    // A call that failed before any output was most likely not billed.
    if (estimate != null && !shownInside && (span.errorType == null || estimate.hasOutput())) {
      call.change(estimate::complete);
    }
    boolean counted = own.close(call, span.currentContext());
    if (!shownInside && otherCounts != null && (counted || !own.standsBack())) {
      otherCounts.forEach(this::writeOther);
    }
    if (counted && !shownInside) {
      writeUsage();
    }
    Quote quote = own.shownQuote();
    if (quote != null) {
      span.writeDollars(COST_USD, quote.dollars());
      span.write(COST_SOURCE, quote.source());
      span.write(UNPRICED_REASON, quote.reasonValue());
      if (counted || shownInside) {
        Profiles profiles = span.recorder.profiles;
        profiles.onRole(span.otelSpan(), span.role());
        profiles.onUsage(
            span.otelSpan(), call.provider, counted ? call.usage() : Usage.UNKNOWN, quote);
      }
    }
    Metrics metrics = metricsIfInnermost();
    if (metrics != null) {
      metrics.duration(call, span.errorType, seconds, span.currentContext());
    }
    boolean unanswered = call.kind.alwaysCallsModel() && !call.usage().isKnown();
    if (span.recorder.metrics != null
        && (counted || (metrics != null && (shownInside || unanswered)))) {
      span.recorder.metrics.usage(call, span.errorType, span.currentContext());
    }
  }

  /** Tells whether part of a reply has come. */
  boolean hasOutput() {
    return false;
  }

  /** Of our spans for one call, only the innermost is timed. */
  @Nullable Metrics metricsIfInnermost() {
    Metrics metrics = span.recorder.metrics;
    return metrics == null || (entry != null && entry.hasOwnSpanInside()) ? null : metrics;
  }

  private synchronized void setCount(String key, Object value) {
    Usage.Count count = UsageKeys.meaningOf(key);
    if (count != null) {
      call.set(count, UsageKeys.count(value));
    } else if (span.recorder.usageEdition.has(Edition.Trait.USAGE_BY_MODALITY)
        || !key.matches(BY_MODALITY)) {
      Map<String, Object> counts = requireNonNullElse(otherCounts, new ConcurrentHashMap<>());
      counts.put(key, value);
      otherCounts = counts;
    }
  }

  private void writeUsage() {
    Usage usage = call.usage();
    for (Usage.Count count : COUNTS) {
      // Parts are left out where there are none.
      long least = (count == Usage.Count.INPUT || count == Usage.Count.OUTPUT) ? 0 : 1;
      long value = usage.get(count);
      if (value >= least) {
        span.write(span.recorder.usageEdition.usageKeys().get(count), value);
      }
    }
    span.write(USAGE_ESTIMATED, usage.isEstimated() ? true : null);
  }

  private void writeOther(String key, Object value) {
    if (value instanceof Long count) {
      span.writeFrom(0, AttributeKey.longKey(key), count);
    } else if (value instanceof Double amount) {
      span.write(AttributeKey.doubleKey(key), amount);
    } else {
      span.write(AttributeKey.stringKey(key), value.toString());
    }
  }

  private void offerProvider() {
    if (span.owner != null && call.kind.alwaysCallsModel()) {
      span.owner.offerProvider(call.provider);
    }
  }
}
