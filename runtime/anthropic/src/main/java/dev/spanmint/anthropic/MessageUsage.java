package dev.spanmint.anthropic;

import dev.spanmint.ChatSpan;
import dev.spanmint.ExtraUsage;
import dev.spanmint.internal.clients.Tree;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Anthropic's usage object, whose input count leaves out the cached tokens. */
final class MessageUsage {
  private final Map<Object, Object> members = new HashMap<>();

  /** Takes newer figures. They are running totals, and a member that is absent keeps its value. */
  void update(Tree usage) {
    if (usage.value() instanceof Map<?, ?> newer) {
      newer.forEach(
          (name, value) -> {
            if (value != null) {
              members.put(name, value);
            }
          });
    }
  }

  /** Records the figures. Until they are final, the output count is only a placeholder. */
  void record(ChatSpan span, @Nullable String model, boolean isFinal) {
    Tree usage = new Tree(members);
    span.inputTokens(input(usage))
        .cacheReadTokens(cacheRead(usage))
        .cacheWriteTokens(cacheWrite(usage))
        .cacheWrite1hTokens(cacheWrite1h(usage))
        .serviceTier(usage.get("service_tier").text());
    if (usage.get("speed").text("").equals("fast")) {
      span.serviceTier("fast");
    }
    if (isFinal) {
      usage.get("output_tokens").ifCount(span::outputTokens);
      usage.get("output_tokens_details").get("thinking_tokens").ifCount(span::reasoningTokens);
      usage.get("server_tool_use").get("web_search_requests").ifCount(span::webSearches);
      usage.get("iterations").items().forEach(iteration -> record(iteration, span, model));
    }
  }

  private static void record(Tree iteration, ChatSpan span, @Nullable String model) {
    String ownModel = iteration.get("model").text();
    String type = iteration.type();
    if (type.equals("compaction") || (type.equals("advisor_message") && ownModel != null)) {
      span.addUsage(
          new ExtraUsage(
              ownModel,
              input(iteration),
              iteration.get("output_tokens").count(-1),
              cacheRead(iteration),
              cacheWrite(iteration),
              cacheWrite1h(iteration)));
    } else if (!type.equals("message") || (ownModel != null && !ownModel.equals(model))) {
      // A fallback between models, or a new kind of work: the reply does not say what is billed.
      span.unpriced();
    }
  }

  private static long input(Tree usage) {
    long uncached = usage.get("input_tokens").count(-1);
    return uncached < 0 ? -1 : uncached + cacheRead(usage) + cacheWrite(usage);
  }

  private static long cacheRead(Tree usage) {
    return usage.get("cache_read_input_tokens").count(0);
  }

  private static long cacheWrite(Tree usage) {
    return usage.get("cache_creation_input_tokens").count(0);
  }

  private static long cacheWrite1h(Tree usage) {
    return usage.get("cache_creation").get("ephemeral_1h_input_tokens").count(0);
  }
}
