package dev.spanmint.langchain4j;

import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.anthropic.AnthropicTokenUsage;
import dev.langchain4j.model.bedrock.BedrockTokenUsage;
import dev.langchain4j.model.googleai.GoogleAiGeminiTokenUsage;
import dev.langchain4j.model.output.TokenUsage;
import dev.spanmint.usage.Usage;
import dev.spanmint.usage.Usage.Count;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives the usage of a call whose reply could not be reached. The providers' modules are optional,
 * so each has a class that loads only when it is met.
 */
final class TokenCounts {
  /** Providers cache no shorter prompt. */
  private static final int SHORTEST_CACHED = 1_024;

  private TokenCounts() {}

  static Usage of(@Nullable ModelProvider provider, TokenUsage reported) {
    Usage usage =
        switch (reported.getClass().getName()) {
          case "dev.langchain4j.model.googleai.GoogleAiGeminiTokenUsage" -> Gemini.of(reported);
          case "dev.langchain4j.model.bedrock.BedrockTokenUsage" -> Bedrock.of(reported);
          case "dev.langchain4j.model.anthropic.AnthropicTokenUsage" -> Anthropic.of(reported);
          default -> general(provider, reported);
        };
    // Some streaming models report zeros for a stream without usage.
    return usage.withZeroAsUnknown();
  }

  private static long orZero(@Nullable Integer count) {
    return Objects.requireNonNullElse(count, 0);
  }

  private static long orUnknown(@Nullable Integer count) {
    return Objects.requireNonNullElse(count, -1);
  }

  private static Usage general(@Nullable ModelProvider provider, TokenUsage reported) {
    Usage usage = plain(reported).withTotal(orUnknown(reported.totalTokenCount()));
    return mayHideCharges(provider, usage) ? usage.unpriced() : usage;
  }

  /** A hosted model may have read from a cache, and Google's may have searched. */
  private static boolean mayHideCharges(@Nullable ModelProvider provider, Usage usage) {
    String name = provider == null ? "OTHER" : provider.name();
    boolean hosted = !name.equals("OTHER") && !name.equals("OLLAMA");
    return hosted && usage.input() >= (name.startsWith("GOOGLE") ? 1 : SHORTEST_CACHED);
  }

  private static Usage plain(TokenUsage reported) {
    return Usage.of(orUnknown(reported.inputTokenCount()), orUnknown(reported.outputTokenCount()));
  }

  /** Such counts tell of no searches, tier or cache lifetime. */
  private static Usage besideCache(
      TokenUsage reported, @Nullable Integer read, @Nullable Integer written) {
    return plain(reported)
        .with(Count.CACHE_READ, orZero(read))
        .with(Count.CACHE_WRITE, orZero(written))
        .withCacheAddedToInput()
        .unpriced();
  }

  private static final class Anthropic {
    static Usage of(TokenUsage reported) {
      AnthropicTokenUsage counts = (AnthropicTokenUsage) reported;
      return besideCache(
          reported, counts.cacheReadInputTokens(), counts.cacheCreationInputTokens());
    }
  }

  private static final class Bedrock {
    static Usage of(TokenUsage reported) {
      BedrockTokenUsage counts = (BedrockTokenUsage) reported;
      return besideCache(reported, counts.cacheReadInputTokens(), counts.cacheWriteInputTokens());
    }
  }

  private static final class Gemini {
    static Usage of(TokenUsage reported) {
      GoogleAiGeminiTokenUsage counts = (GoogleAiGeminiTokenUsage) reported;
      long thoughts = orZero(counts.thoughtsTokenCount());
      long output = orZero(counts.outputTokenCount()) + thoughts;
      // What hosted tools added to the prompt is only in the total.
      long input =
          Math.max(orUnknown(counts.inputTokenCount()), orZero(counts.totalTokenCount()) - output);
      return Usage.of(input, output)
          .with(Count.CACHE_READ, orZero(counts.cachedContentTokenCount()))
          .with(Count.REASONING, thoughts)
          .unpriced();
    }
  }
}
