package dev.spanmint;

import dev.spanmint.internal.price.Usage;
import org.jspecify.annotations.Nullable;

/**
 * Work that a provider did within a model call and reports apart from the call's own counts, such
 * as compacting the history or asking another model. A negative count is unknown.
 *
 * @param model the model that did it, or null for the call's own
 * @param inputTokens all input, cached or not
 * @param cacheWriteTokens all cache writes, those kept for an hour included
 */
public record ExtraUsage(
    @Nullable String model,
    long inputTokens,
    long outputTokens,
    long cacheReadTokens,
    long cacheWriteTokens,
    long cacheWrite1hTokens) {
  Usage forPricing() {
    return new Usage(
        inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, cacheWrite1hTokens, 0, 0, 0);
  }
}
