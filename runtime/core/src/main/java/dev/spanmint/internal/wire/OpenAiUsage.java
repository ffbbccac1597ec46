package dev.spanmint.internal.wire;

import dev.spanmint.usage.Unpriced;
import dev.spanmint.usage.Usage;
import dev.spanmint.usage.Usage.Count;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** OpenAI's usage object, in the spellings of its own APIs and of compatible servers. */
final class OpenAiUsage {
  /** "in" and "out" stand for the objects that hold the details of the input and the output. */
  private static final Map<Count, List<String>> SPELLINGS =
      new EnumMap<>(
          Map.of(
              Count.CACHE_READ,
              List.of(
                  "in.cached_tokens",
                  "in.cache_read_input_tokens", // Perplexity
                  "cached_tokens", // Moonshot, Together
                  "prompt_cache_hit_tokens", // DeepSeek
                  "num_cached_tokens", // Mistral
                  "cached_prompt_text_tokens", // xAI
                  "cache_read_input_tokens"), // gateways in front of Claude
              Count.CACHE_WRITE,
              List.of(
                  "in.cache_write_tokens",
                  "in.cache_creation_tokens", // LiteLLM
                  "in.cache_creation_input_tokens",
                  "cache_creation_input_tokens"),
              Count.CACHE_WRITE_1H,
              List.of(
                  "in.cache_creation_token_details.ephemeral_1h_input_tokens", // LiteLLM
                  "in.cache_creation.ephemeral_1h_input_tokens",
                  "cache_creation.ephemeral_1h_input_tokens"),
              Count.REASONING,
              List.of("out.reasoning_tokens", "reasoning_tokens"),
              Count.AUDIO_INPUT,
              List.of("in.audio_tokens"),
              Count.AUDIO_OUTPUT,
              List.of("out.audio_tokens"),
              Count.WEB_SEARCHES,
              List.of("server_tool_use.web_search_requests", "in.web_search_requests")));

  /** What is billed at a rate that no price has. */
  private static final List<String> OTHER_CHARGES =
      List.of(
          "in.cache_write_tokens_details.ttl_12h_tokens",
          "out.image_tokens",
          "out.video_tokens", // LiteLLM
          "in.google_maps_grounding_requests",
          "server_tool_use.code_execution_requests",
          "prompt_audio_seconds", // Mistral
          "num_sources_used", // xAI
          "num_server_side_tools_used",
          "search_context_size", // Perplexity, which has a fee for each request
          "num_search_queries",
          "citation_tokens");

  private final Tree reported;
  private final Tree in;
  private final Tree out;
  private final boolean gemini;

  private OpenAiUsage(Tree reported, @Nullable String model) {
    gemini = model != null && model.contains("gemini");
    this.reported = reported;
    in =
        reported
            .get("prompt_tokens_details")
            .or(reported.get("input_tokens_details"))
            .or(reported.get("prompt_token_details"));
    out = reported.get("completion_tokens_details").or(reported.get("output_tokens_details"));
  }

  /**
   * Reads the usage of a reply.
   *
   * @param hasOutput whether the model wrote anything, so that an output of 0 cannot be true
   */
  static Usage read(Tree reported, @Nullable String model, boolean hasOutput) {
    return reported.isPresent() ? new OpenAiUsage(reported, model).read(hasOutput) : Usage.UNKNOWN;
  }

  private Usage read(boolean hasOutput) {
    Usage usage =
        Usage.of(
            reported.get("prompt_tokens").or(reported.get("input_tokens")).count(-1),
            reported.get("completion_tokens").or(reported.get("output_tokens")).count(-1));
    for (Count part : SPELLINGS.keySet()) {
      usage = usage.with(part, agreed(part));
      usage = usage.get(part) < 0 ? inconsistent(usage) : usage;
    }
    usage = reconciled(usage.withZeroAsUnknown(), reported.get("total_tokens").count(0));
    if (hasOutput && usage.output() == 0) {
      usage = usage.with(Count.OUTPUT, -1);
    }
    if (OTHER_CHARGES.stream().anyMatch(path -> find(path).count(0) != 0)) {
      usage = usage.unpriced(Unpriced.OTHER_CHARGE);
    }
    return StatedCost.add(AnthropicUsage.withTerms(usage, reported), reported);
  }

  /** Gateways write a count in several ways, some left at zero. It is -1 if the rest differ. */
  private long agreed(Count part) {
    long agreed = 0;
    for (String path : spellings(part)) {
      long count = find(path).count(0);
      if (count != 0) {
        agreed = agreed == 0 || agreed == count ? count : -1;
      }
    }
    return agreed;
  }

  /** The total shows which parts a server has left out of its input and output counts. */
  private Usage reconciled(Usage usage, long total) {
    if (usage.input() < 0 || usage.output() < 0) {
      return usage;
    }
    long reasoning = usage.get(Count.REASONING);
    long written = usage.get(Count.CACHE_WRITE);
    long cached = usage.get(Count.CACHE_READ) + written;
    long gap = total == 0 ? 0 : total - usage.input() - usage.output();
    if (gap == 0) {
      return reasoning > usage.output() ? inconsistent(usage) : usage;
    } else if (gap < 0 || usage.unpricedReason() != null) {
      return inconsistent(usage);
    }
    for (long ofInput : new long[] {0, cached, written}) {
      long ofOutput = gap - ofInput;
      if (ofOutput == reasoning || (ofOutput == 0 && reasoning <= usage.output())) {
        return usage
            .with(Count.INPUT, usage.input() + ofInput)
            .with(Count.OUTPUT, usage.output() + ofOutput);
      }
    }
    // Gemini's compatible endpoint shows its thinking in the total alone.
    boolean unnamed =
        gemini && spellings(Count.REASONING).stream().map(this::find).noneMatch(Tree::isPresent);
    return unnamed ? usage.withTotal(total) : inconsistent(usage);
  }

  private static List<String> spellings(Count part) {
    return SPELLINGS.getOrDefault(part, List.of());
  }

  private Tree find(String path) {
    Tree holder = path.startsWith("in.") ? in : path.startsWith("out.") ? out : null;
    return holder == null ? reported.at(path) : holder.at(path.substring(path.indexOf('.') + 1));
  }

  private static Usage inconsistent(Usage usage) {
    return usage.unpriced(Unpriced.INCONSISTENT_USAGE);
  }
}
