package dev.spanmint.usage;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one model call used, with all that its price depends on. Immutable.
 *
 * <p>Counts are inclusive: cached and audio tokens are also in the input, and reasoning and audio
 * tokens in the output. A negative count is unknown. Where a provider counts otherwise, {@link
 * #withCacheAddedToInput}, {@link #withTotal} and {@link #withZeroAsUnknown} put that right.
 */
@SuppressWarnings("EnumOrdinal")
public final class Usage {
  /** Something that is counted. */
  public enum Count {
    /** All input tokens. */
    INPUT,
    /** All output tokens. */
    OUTPUT,
    /** Input tokens read from a cache. */
    CACHE_READ,
    /** Input tokens written to a cache, for any length of time. */
    CACHE_WRITE,
    /** The part of {@link #CACHE_WRITE} that is kept for an hour. */
    CACHE_WRITE_1H,
    /** Output tokens spent on reasoning. */
    REASONING,
    /** Input tokens that were audio. */
    AUDIO_INPUT,
    /** Output tokens that were audio. */
    AUDIO_OUTPUT,
    /** Web searches that the provider ran. */
    WEB_SEARCHES
  }

  /**
   * Work within a call that its own counts leave out, such as compacting the history. It is priced
   * by itself.
   *
   * @param model the model that did it, or null for the call's own
   */
  public record Extra(@Nullable String model, Usage usage) {}

  /** What most calls lack. It is kept apart so that theirs take little memory. */
  private static final class Details {
    long[] counts = new long[Count.values().length];
    @Nullable String serviceTier;
    List<Extra> extras = List.of();
    @Nullable String region;
    double statedCost = Double.NaN;
    @Nullable Unpriced unpriced;
    boolean estimated;
    boolean refused;

    List<Object> all() {
      return Arrays.asList(
          Arrays.toString(counts),
          serviceTier,
          region,
          extras,
          statedCost,
          unpriced,
          estimated,
          refused);
    }
  }

  /** No count is known. */
  public static final Usage UNKNOWN = new Usage(-1, -1, new Details());

  /** The provider refused the call, with a 4xx reply, or was never reached. That costs nothing. */
  public static final Usage REFUSED = UNKNOWN.changed(copy -> copy.refused = true);

  private final long input;
  private final long output;
  private final Details details;

  private Usage(long input, long output, Details details) {
    this.input = input;
    this.output = output;
    this.details = details;
  }

  /** Returns the usage of so many input and output tokens. */
  public static Usage of(long input, long output) {
    return new Usage(input, output, UNKNOWN.details);
  }

  /** Returns a count. Any but the input and the output is 0 unless it was given. */
  public long get(Count count) {
    return count == Count.INPUT
        ? input
        : count == Count.OUTPUT ? output : details.counts[count.ordinal()];
  }

  /** Returns all input tokens, or a negative number if they are unknown. */
  public long input() {
    return input;
  }

  /** Returns all output tokens, or a negative number if they are unknown. */
  public long output() {
    return output;
  }

  /** Tells whether the input or the output is known. */
  public boolean isKnown() {
    return input >= 0 || output >= 0;
  }

  /** Returns the tier in which the provider served the call, such as {@code flex}. */
  public @Nullable String serviceTier() {
    return details.serviceTier;
  }

  /** Returns the work that the counts leave out. */
  public List<Extra> extras() {
    return details.extras;
  }

  /** Returns the region to which the call was pinned, if the provider may charge more for that. */
  public @Nullable String region() {
    return details.region;
  }

  /** Returns what the provider says that the call cost, in US dollars, or NaN. */
  public double statedCost() {
    return details.statedCost;
  }

  /** Returns why these counts must not be priced, or null if they may be. */
  public @Nullable Unpriced unpricedReason() {
    return details.unpriced;
  }

  /** Tells whether the call was {@linkplain #REFUSED refused}. */
  public boolean isRefused() {
    return details.refused && !isKnown();
  }

  /** Tells whether a count is an estimate. */
  public boolean isEstimated() {
    return details.estimated;
  }

  /** Returns this with another value for a count. */
  public Usage with(Count count, long value) {
    if (value == get(count)) {
      return this;
    } else if (count == Count.INPUT) {
      return new Usage(value, output, details);
    } else if (count == Count.OUTPUT) {
      return new Usage(input, value, details);
    }
    return changed(copy -> copy.counts[count.ordinal()] = value);
  }

  /** Returns this as served in a tier. Null changes nothing. */
  public Usage withServiceTier(@Nullable String tier) {
    return tier == null || tier.equals(serviceTier())
        ? this
        : changed(copy -> copy.serviceTier = tier);
  }

  /** Returns this with work that its counts leave out. */
  public Usage withExtra(@Nullable String model, Usage work) {
    List<Extra> all = Stream.concat(extras().stream(), Stream.of(new Extra(model, work))).toList();
    return changed(copy -> copy.extras = all);
  }

  /** Returns this as pinned to a region, such as {@code us}. Null changes nothing. */
  public Usage withRegion(@Nullable String region) {
    return region == null ? this : changed(copy -> copy.region = region);
  }

  /**
   * Returns this with the provider's own figure in US dollars, which wins over the bundled prices.
   * One that is negative or no number changes nothing.
   */
  public Usage withStatedCost(double dollars) {
    return dollars >= 0 && Double.isFinite(dollars)
        ? changed(copy -> copy.statedCost = dollars)
        : this;
  }

  /** Returns this marked so that no price is applied to it. The first reason stays. */
  public Usage unpriced(@Nullable Unpriced reason) {
    return (reason == null || details.unpriced != null)
        ? this
        : changed(copy -> copy.unpriced = reason);
  }

  /** Returns this marked as leaving out something that is billed. */
  public Usage unpriced() {
    return unpriced(Unpriced.INCOMPLETE_USAGE);
  }

  /** Returns this marked as an estimate. */
  public Usage estimated() {
    return changed(copy -> copy.estimated = true);
  }

  /** For a provider whose input count leaves out the cached tokens, as Anthropic's does. */
  public Usage withCacheAddedToInput() {
    long cached = Math.max(get(Count.CACHE_READ), 0) + Math.max(get(Count.CACHE_WRITE), 0);
    return input < 0 ? this : with(Count.INPUT, input + cached);
  }

  /** For a provider whose total has reasoning that its output count leaves out, as xAI's does. */
  public Usage withTotal(long total) {
    long hidden = (input < 0 || output < 0) ? 0 : total - input - output;
    return hidden <= 0
        ? this
        : with(Count.OUTPUT, output + hidden)
            .with(Count.REASONING, Math.max(get(Count.REASONING), hidden));
  }

  /** For a source that reports zeros when it has no counts. No call has no input. */
  public Usage withZeroAsUnknown() {
    return input > 0 ? this : new Usage(-1, output > 0 ? output : -1, details);
  }

  /** Returns this with its extra work added to the counts that are known. */
  public Usage summed() {
    if (extras().isEmpty()) {
      return this;
    }
    Usage sum = changed(copy -> copy.extras = List.of());
    for (Extra extra : extras()) {
      for (Count count : Count.values()) {
        long own = sum.get(count);
        sum = own < 0 ? sum : sum.with(count, own + Math.max(extra.usage.get(count), 0));
      }
    }
    return sum;
  }

  private Usage changed(Consumer<Details> change) {
    Details copy = new Details();
    copy.counts = details.counts.clone();
    copy.serviceTier = details.serviceTier;
    copy.extras = details.extras;
    copy.region = details.region;
    copy.statedCost = details.statedCost;
    copy.refused = details.refused;
    copy.unpriced = details.unpriced;
    copy.estimated = details.estimated;
    change.accept(copy);
    return new Usage(input, output, copy);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Usage that
        && input == that.input
        && output == that.output
        && details.all().equals(that.details.all());
  }

  @Override
  public int hashCode() {
    return Objects.hash(input, output, details.all());
  }

  @Override
  public String toString() {
    return "Usage[" + input + " in, " + output + " out, " + details.all() + "]";
  }
}
