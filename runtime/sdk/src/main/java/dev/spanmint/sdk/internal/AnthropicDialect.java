package dev.spanmint.sdk.internal;

import dev.spanmint.spi.extension.SpanDialect;
import dev.spanmint.usage.Usage;
import java.util.Map;

/** The spans that Anthropic's client makes of its own calls. */
final class AnthropicDialect implements SpanDialect {
  @Override
  public Usage usage(Map<String, Object> attributes, Usage read) {
    Usage usage =
        read.with(
                Usage.Count.CACHE_WRITE_1H,
                Dialects.count(
                    attributes, "anthropic.usage.cache_creation.ephemeral_1h_input_tokens", 0))
            .withServiceTier(
                attributes.get("anthropic.response.service_tier") instanceof String tier
                    ? tier
                    : null);
    long compacted = Dialects.count(attributes, "anthropic.usage.compaction.input_tokens", 0);
    if (compacted <= 0) {
      return usage;
    }
    // Compacting the context is billed too, but the span does not say how much of its input was
    // cached. So its tokens are counted, and the call is left unpriced.
    long summary = Dialects.count(attributes, "anthropic.usage.compaction.output_tokens", 0);
    return usage.withExtra(null, Usage.of(compacted, summary)).unpriced();
  }
}
