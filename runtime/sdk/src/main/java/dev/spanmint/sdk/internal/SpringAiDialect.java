package dev.spanmint.sdk.internal;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_OPERATION_NAME;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_REQUEST_STREAM;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_INPUT_TOKENS;

import dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues;
import dev.spanmint.spi.extension.SpanDialect;
import dev.spanmint.usage.Usage;
import java.util.Map;
import java.util.Set;

/** Spring AI's spans, which come through Micrometer and so have only text for values. */
final class SpringAiDialect implements SpanDialect {
  private static final String SYSTEM = "gen_ai.system";
  private static final String TOTAL = "gen_ai.usage.total_tokens";

  /**
   * Providers, by Spring AI's names, whose bill depends on what its spans never show: the service
   * tier, the region, searches, audio, or for how long a prompt was cached.
   */
  private static final Set<String> HIDDEN_CHARGES =
      Set.of(
          "anthropic", "azure-openai", "bedrock_converse", "google_genai", "openai", "vertex_ai");

  /** DeepSeek caches any prompt of this many tokens, unasked. */
  private static final int DEEPSEEK_CACHES_FROM = 64;

  @Override
  public void translate(Map<String, Object> attributes) {
    // Micrometer needs a value for every key, so Spring AI writes "none" where it has none.
    attributes.values().removeIf("none"::equals);
    attributes.replace(
        GEN_AI_OPERATION_NAME.getKey(), "embedding", GenAiOperationNameValues.EMBEDDINGS);
  }

  @Override
  public Usage usage(Map<String, Object> attributes, Usage read) {
    if (!(attributes.get(TOTAL) instanceof String)
        || !(attributes.get(SYSTEM) instanceof String system)
        || GenAiOperationNameValues.EMBEDDINGS.equals(
            attributes.get(GEN_AI_OPERATION_NAME.getKey()))) {
      return read;
    }
    // Spring AI 1 reports no cache counts, and Spring AI 2 drops those of a stream.
    boolean knowsCache = attributes.containsKey(GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS.getKey());
    boolean streamed = "true".equals(attributes.get(GEN_AI_REQUEST_STREAM.getKey()));
    long uncached = Dialects.count(attributes, GEN_AI_USAGE_INPUT_TOKENS.getKey(), -1);
    long total = Dialects.count(attributes, TOTAL, -1);
    Usage usage =
        switch (system) {
          // Its input count leaves out cached tokens, and a stream's is that of the first event.
          case "anthropic" ->
              read.with(Usage.Count.INPUT, knowsCache && !streamed ? uncached : -1)
                  .withCacheAddedToInput();
          // Its input count leaves them out too, but its total has them.
          case "bedrock_converse" ->
              knowsCache
                  ? read.with(Usage.Count.INPUT, uncached).withCacheAddedToInput()
                  : read.with(
                      Usage.Count.INPUT,
                      streamed || read.output() < 0 ? -1 : total - read.output());
          // Gemini's thinking shows only in the total.
          default -> read.withTotal(total);
        };
    boolean mayBeCached =
        "deepseek".equals(system) && !knowsCache && usage.input() >= DEEPSEEK_CACHES_FROM;
    return (HIDDEN_CHARGES.contains(system) || mayBeCached ? usage.unpriced() : usage)
        .withZeroAsUnknown();
  }
}
