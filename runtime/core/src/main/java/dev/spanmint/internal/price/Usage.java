package dev.spanmint.internal.price;

/**
 * What one model call used, with 0 for none. Counts are inclusive: cached and audio tokens are also
 * in the input or output count.
 *
 * @param cacheWriteTokens tokens written to the cache, whatever their lifetime
 * @param cacheWrite1hTokens the part of {@code cacheWriteTokens} that is kept for an hour
 */
public record Usage(
    long inputTokens,
    long outputTokens,
    long cacheReadTokens,
    long cacheWriteTokens,
    long cacheWrite1hTokens,
    long audioInputTokens,
    long audioOutputTokens,
    long webSearches) {

  /** Whether no count is negative and no part is larger than its whole. */
  boolean isPossible() {
    long signs = inputTokens | outputTokens | cacheReadTokens | cacheWriteTokens;
    signs |= cacheWrite1hTokens | audioInputTokens | audioOutputTokens | webSearches;
    return signs >= 0
        && cacheReadTokens <= inputTokens - cacheWriteTokens
        && cacheWrite1hTokens <= cacheWriteTokens
        && audioInputTokens <= inputTokens
        && audioOutputTokens <= outputTokens;
  }
}
