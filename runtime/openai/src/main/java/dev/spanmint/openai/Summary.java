package dev.spanmint.openai;

import static dev.spanmint.semconv.GenAiAttributes.OPENAI_RESPONSE_SERVICE_TIER;
import static dev.spanmint.semconv.GenAiAttributes.OPENAI_RESPONSE_SYSTEM_FINGERPRINT;

import dev.spanmint.ChatSpan;
import dev.spanmint.internal.clients.Tree;

/** What the replies of both chat APIs say about themselves. */
final class Summary {
  private Summary() {}

  /** Azure begins a stream with a chunk in which all of these are empty. */
  static void recordIdentity(Tree reply, ChatSpan span) {
    span.responseId(reply.get("id").nonEmptyText())
        .responseModel(reply.get("model").nonEmptyText())
        .set(OPENAI_RESPONSE_SERVICE_TIER, reply.get("service_tier").nonEmptyText())
        .set(OPENAI_RESPONSE_SYSTEM_FINGERPRINT, reply.get("system_fingerprint").nonEmptyText());
  }

  /** Records usage whose members start with these two words. */
  static void recordUsage(Tree usage, String input, String output, ChatSpan span) {
    long inputTokens = usage.get(input + "_tokens").count(-1);
    // Some compatible servers count reasoning in the total but leave it out of the output.
    long restOfTotal = inputTokens < 0 ? -1 : usage.get("total_tokens").count(-1) - inputTokens;
    span.inputTokens(inputTokens);
    usage.get(output + "_tokens").ifCount(count -> span.outputTokens(Math.max(count, restOfTotal)));

    Tree inputDetails = usage.get(input + "_tokens_details");
    inputDetails.get("cached_tokens").ifCount(span::cacheReadTokens);
    inputDetails.get("cache_write_tokens").ifCount(span::cacheWriteTokens);
    inputDetails.get("audio_tokens").ifCount(span::audioInputTokens);
    if (inputDetails.get("cache_write_tokens_details").get("ttl_12h_tokens").count(0) > 0) {
      // The price table has no rate for a cache that is kept this long.
      span.unpriced();
    }
    Tree outputDetails = usage.get(output + "_tokens_details");
    outputDetails.get("reasoning_tokens").ifCount(span::reasoningTokens);
    outputDetails.get("audio_tokens").ifCount(span::audioOutputTokens);
  }
}
