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

  /** Changed under the lock. It is immutable, so reading needs none. */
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
    return usage.input() >= 0 && (usage.output() >= 0 || !kind.hasOutputTokens());
  }

  /** Settles the cost, after which the counts include any extra work. */
  void price(Prices prices) {
    if (quote == null) {
      String region =
          usage.region() == null && serverAddress != null
              ? Hosts.region(provider, serverAddress)
              : null;
      if (region != null) {
        usage = usage.withRegion(region);
      }
      Quote listed = listed(prices);
      boolean providerWins =
          !Double.isNaN(usage.statedCost()) && !CostSourceValues.USER.equals(listed.source());
      quote =
          providerWins ? new Quote(usage.statedCost(), CostSourceValues.PROVIDER, null) : listed;
    }
    usage = usage.summed();
  }

  private Quote listed(Prices prices) {
    Unpriced reason = usage.unpricedReason();
    if (reason != null || !isWhole()) {
      return Quote.none(requireNonNullElse(reason, Unpriced.NO_USAGE));
    }
    Quote sum = quoteOf(usage, null, prices);
    for (int i = 0; i < usage.extras().size(); i++) {
      Usage.Extra extra = usage.extras().get(i);
      Usage work = extra.usage().withRegion(usage.region());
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
        work.with(Usage.Count.OUTPUT, Math.max(work.output(), 0))
            .withServiceTier(usage.serviceTier()));
  }
}
