package dev.spanmint.internal.usage;

import static java.util.Objects.requireNonNullElse;

import dev.spanmint.internal.price.Prices;
import dev.spanmint.internal.price.Quote;
import dev.spanmint.internal.wire.Hosts;
import dev.spanmint.semconv.SpanmintAttributes.CostSourceValues;
import dev.spanmint.usage.Unpriced;
import dev.spanmint.usage.Usage;
import io.opentelemetry.api.common.Attributes;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What one span says of a model call: who was called, what that used, and what it cost. */
public final class ModelCall {
  public final String operation;
  public final OperationKind kind;
  public @Nullable String provider;
  public @Nullable String requestModel;
  public @Nullable String responseModel;
  public @Nullable String responseId;
  public @Nullable String serverAddress;
  public @Nullable String conversation;
  public int serverPort;
  public long startMillis;
  public long startNanos;

  /** The values of the attributes that label its cost and token metrics. */
  public Attributes labels = Attributes.empty();

  /** Whether its span failed or was cancelled. */
  public boolean brokeOff;

  /** Null until the application states a cost, or the ledger has settled the call. */
  public @Nullable Quote quote;

  /** Immutable, so reading needs no lock. Reports take one, so that none undoes another. */
  private Usage usage = Usage.UNKNOWN;

  public ModelCall(String operation) {
    this.operation = operation;
    kind = OperationKind.of(operation);
  }

  public Usage usage() {
    return usage;
  }

  public synchronized void set(Usage.Count count, long value) {
    usage = usage.with(count, value);
  }

  public synchronized void change(UnaryOperator<Usage> change) {
    usage = change.apply(usage);
  }

  /** Replaces the counts. A tier that was named stays, and so does being unpriced. */
  public synchronized void report(Usage newer) {
    Usage kept = newer.serviceTier() == null ? newer.withServiceTier(usage.serviceTier()) : newer;
    usage = kept.unpriced(usage.unpricedReason());
  }

  boolean isReported() {
    return usage.isKnown() || quote != null || !Double.isNaN(usage.statedCost());
  }

  boolean isWhole() {
    return isWhole(usage);
  }

  private boolean isWhole(Usage used) {
    return used.input() >= 0 && (used.output() >= 0 || !kind.hasOutputTokens());
  }

  /** Settles the cost, after which the counts include any extra work. */
  void price(Prices prices) {
    // Read once, since another thread may still report while this one ends the span.
    Usage used = usage;
    if (quote == null) {
      String region =
          used.region() == null && serverAddress != null
              ? Hosts.region(provider, serverAddress)
              : null;
      if (region != null) {
        used = used.withRegion(region);
      }
      Quote listed = listed(used, prices);
      boolean providerWins =
          !Double.isNaN(used.statedCost()) && !CostSourceValues.USER.equals(listed.source());
      quote = providerWins ? new Quote(used.statedCost(), CostSourceValues.PROVIDER, null) : listed;
    }
    usage = used.summed();
  }

  private Quote listed(Usage used, Prices prices) {
    Unpriced reason = used.unpricedReason();
    if (reason != null || !isWhole(used)) {
      return Quote.none(requireNonNullElse(reason, Unpriced.NO_USAGE));
    }
    Quote sum = quoteOf(used, null, prices);
    for (int i = 0; i < used.extras().size(); i++) {
      Usage.Extra extra = used.extras().get(i);
      Usage work = extra.usage().withRegion(used.region()).withServiceTier(used.serviceTier());
      sum =
          sum.plus(
              work.output() < 0
                  ? Quote.none(Unpriced.NO_USAGE)
                  : quoteOf(work, extra.model(), prices));
    }
    return sum;
  }

  /** Returns the cost in US dollars, or NaN. */
  public double dollars() {
    return quote == null ? Double.NaN : quote.dollars();
  }

  private Quote quoteOf(Usage work, @Nullable String otherModel, Prices prices) {
    return prices.quote(
        provider,
        otherModel != null ? otherModel : requestModel,
        otherModel != null ? otherModel : responseModel,
        startMillis,
        work.with(Usage.Count.OUTPUT, Math.max(work.output(), 0)));
  }
}
