package dev.spanmint.internal.price;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a price says besides its rates.
 *
 * @param regions what token rates are multiplied by in each region, or null if they hold everywhere
 * @param maxBilledSearches the most web searches that one call pays for
 * @param router whether this is a fee on top of the price of the model that answers
 */
record Terms(@Nullable Map<String, BigDecimal> regions, long maxBilledSearches, boolean router) {
  static final Terms NONE = new Terms(null, Long.MAX_VALUE, false);

  private static final String ANY_REGION = "*";

  /** Most prices have no terms, and share one instance. */
  static Terms of(
      @Nullable Map<String, BigDecimal> regions, long maxBilledSearches, boolean router) {
    return regions == null && maxBilledSearches == NONE.maxBilledSearches && !router
        ? NONE
        : new Terms(regions, maxBilledSearches, router);
  }

  /** Returns what token rates are multiplied by in a region, or null if that is unknown. */
  @Nullable BigDecimal factorIn(@Nullable String region) {
    if (regions == null || region == null) {
      return BigDecimal.ONE;
    }
    String name = region.toLowerCase(Locale.ROOT);
    return switch (name) {
      case "", "global", "not_available" -> BigDecimal.ONE;
      default ->
          regions.getOrDefault(name, regions.getOrDefault(area(name), regions.get(ANY_REGION)));
    };
  }

  /** Returns the area of an AWS region, as "us-gov" of "us-gov-west-1". Any other is its own. */
  private static String area(String region) {
    int end = region.lastIndexOf('-', region.lastIndexOf('-') - 1);
    return end < 0 ? region : region.substring(0, end);
  }
}
