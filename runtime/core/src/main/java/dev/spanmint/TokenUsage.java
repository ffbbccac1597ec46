package dev.spanmint;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_AUDIO_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_AUDIO_OUTPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_INPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_OUTPUT_TOKENS;
import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_USAGE_REASONING_OUTPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.USAGE_ESTIMATED;

import dev.spanmint.internal.price.Usage;
import io.opentelemetry.api.common.AttributeKey;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The counts of one model call. Each is the latest that was reported, and inclusive. */
final class TokenUsage {
  static final String PREFIX = "gen_ai.usage.";
  static final String MISPLACED =
      " was dropped from a span that is no model call, since it would count twice."
          + " Set it on a chat, embeddings or operation span.";
  static final long UNKNOWN = -1;
  private static final String BY_MODALITY = "gen_ai\\.usage\\.(text|image|audio)\\..*";

  long input = UNKNOWN;
  long output = UNKNOWN;
  long cacheRead;
  long cacheWrite;
  long cacheWrite1h;
  long reasoning;
  long audioInput;
  long audioOutput;
  long webSearches;
  boolean estimated;

  /** Counts that are shown but not priced, by key. Null while there are none. */
  private volatile @Nullable Map<String, Object> others;

  boolean isKnown() {
    return input >= 0 || output >= 0;
  }

  /** Takes a count by its key in any edition, and tells whether it is one of these. */
  boolean set(String key, Object value) {
    switch (key) {
      case "gen_ai.usage.input_tokens", "gen_ai.usage.prompt_tokens" -> input = count(value);
      case "gen_ai.usage.output_tokens", "gen_ai.usage.completion_tokens" -> output = count(value);
      case "gen_ai.usage.cache_read.input_tokens" -> cacheRead = count(value);
      case "gen_ai.usage.cache_creation.input_tokens", "gen_ai.usage.cache_write.input_tokens" ->
          cacheWrite = count(value);
      case "gen_ai.usage.reasoning.output_tokens" -> reasoning = count(value);
      case "gen_ai.usage.audio.input_tokens" -> audioInput = count(value);
      case "gen_ai.usage.audio.output_tokens" -> audioOutput = count(value);
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Keeps a count that {@link #set} does not know, until it is clear which span carries usage. */
  synchronized void setOther(String key, Object value) {
    Map<String, Object> existing = others;
    Map<String, Object> counts = existing != null ? existing : new ConcurrentHashMap<>();
    counts.put(key, value);
    others = counts;
  }

  void writeOthersTo(TypedSpan<?> span) {
    Map<String, Object> counts = others;
    if (counts == null) {
      return;
    }
    boolean modalities =
        span.recorder.profiles.usageKeys(span.recorder.conventions) == Conventions.GENAI_0_1;
    counts.forEach(
        (key, value) -> {
          if (modalities || !key.matches(BY_MODALITY)) {
            writeOther(span, key, value);
          }
        });
  }

  private static void writeOther(TypedSpan<?> span, String key, Object value) {
    if (value instanceof Long count) {
      writeFrom(0, span, AttributeKey.longKey(key), count);
    } else if (value instanceof Double amount) {
      span.write(AttributeKey.doubleKey(key), amount);
    } else {
      span.write(AttributeKey.stringKey(key), value.toString());
    }
  }

  void writeTo(TypedSpan<?> span) {
    Conventions conventions = span.recorder.profiles.usageKeys(span.recorder.conventions);
    writeFrom(0, span, GEN_AI_USAGE_INPUT_TOKENS, input);
    writeFrom(0, span, GEN_AI_USAGE_OUTPUT_TOKENS, output);
    writeFrom(1, span, GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS, cacheRead);
    writeFrom(1, span, conventions.cacheWriteKey(), cacheWrite);
    writeFrom(1, span, GEN_AI_USAGE_REASONING_OUTPUT_TOKENS, reasoning);
    if (conventions == Conventions.GENAI_0_1) {
      writeFrom(1, span, GEN_AI_USAGE_AUDIO_INPUT_TOKENS, audioInput);
      writeFrom(1, span, GEN_AI_USAGE_AUDIO_OUTPUT_TOKENS, audioOutput);
    }
    if (estimated) {
      span.write(USAGE_ESTIMATED, true);
    }
  }

  /** Adds to the counts that are known. */
  void add(ExtraUsage extra) {
    input += input < 0 ? 0 : Math.max(0, extra.inputTokens());
    output += output < 0 ? 0 : Math.max(0, extra.outputTokens());
    cacheRead += Math.max(0, extra.cacheReadTokens());
    cacheWrite += Math.max(0, extra.cacheWriteTokens());
  }

  Usage forPricing() {
    return new Usage(
        input,
        Math.max(output, 0),
        cacheRead,
        cacheWrite,
        cacheWrite1h,
        audioInput,
        audioOutput,
        webSearches);
  }

  private static void writeFrom(long least, TypedSpan<?> span, AttributeKey<Long> key, long count) {
    if (count >= least) {
      span.write(key, count);
    }
  }

  static long count(Object value) {
    try {
      return value instanceof Number number
          ? number.longValue()
          : Long.parseLong(value.toString().strip());
    } catch (NumberFormatException notACount) {
      return UNKNOWN;
    }
  }
}
