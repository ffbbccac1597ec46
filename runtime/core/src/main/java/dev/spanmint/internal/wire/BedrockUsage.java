package dev.spanmint.internal.wire;

import dev.spanmint.usage.Unpriced;
import dev.spanmint.usage.Usage;
import dev.spanmint.usage.Usage.Count;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what Converse bills, from a whole reply or from the metadata event of a stream. */
final class BedrockUsage {
  /** A guardrail's word lists and regular expressions cost nothing. */
  private static final Set<String> FREE_UNITS =
      Set.of("wordPolicyUnits", "sensitiveInformationPolicyFreeUnits");

  private BedrockUsage() {}

  static Usage read(Tree reply) {
    return counts(reply.get("usage"))
        .withServiceTier(tier(reply))
        .unpriced(isCharged(reply.get("trace").get("guardrail")) ? Unpriced.OTHER_CHARGE : null);
  }

  private static Usage counts(Tree reported) {
    long input = reported.get("inputTokens").count(-1);
    long output = reported.get("outputTokens").count(-1);
    long read = reported.get("cacheReadInputTokens").count(0);
    long written = reported.get("cacheWriteInputTokens").count(0);
    long forAnHour = 0;
    long detailed = 0;
    boolean sound = read >= 0 && written >= 0;
    boolean otherLifetime = false;
    for (Tree detail : reported.get("cacheDetails").items()) {
      long tokens = detail.get("inputTokens").count(-1);
      String lifetime = detail.get("ttl").text("");
      sound &= tokens >= 0;
      detailed += Math.max(tokens, 0);
      forAnHour += lifetime.equals("1h") ? Math.max(tokens, 0) : 0;
      otherLifetime |= tokens > 0 && !lifetime.equals("1h") && !lifetime.equals("5m");
    }
    sound &= detailed == 0 || detailed == written;
    sound &= addsUp(reported.get("totalTokens"), input, output, read + written);
    // Input leaves out cached tokens, so it is unknown if they are.
    return Usage.of(read < 0 || written < 0 ? -1 : input, output)
        .with(Count.CACHE_READ, Math.max(read, 0))
        .with(Count.CACHE_WRITE, Math.max(written, 0))
        .with(Count.CACHE_WRITE_1H, forAnHour)
        .withCacheAddedToInput()
        .withZeroAsUnknown()
        .unpriced(sound ? null : Unpriced.INCONSISTENT_USAGE)
        .unpriced(otherLifetime ? Unpriced.MISSING_RATE : null);
  }

  /**
   * Cached tokens are counted beside the input, and in the total. A total without them may mean
   * that the input has them already, unless the input is too small for that.
   */
  private static boolean addsUp(Tree total, long input, long output, long cached) {
    long rest = total.count(-1) - input - output;
    return !total.isPresent()
        || input < 0
        || output < 0
        || rest == cached
        || (rest == 0 && cached > input);
  }

  /** Optimized latency has rates of its own, as a tier has. */
  private static @Nullable String tier(Tree reply) {
    String tier = reply.get("serviceTier").get("type").nonEmptyText();
    String latency = reply.get("performanceConfig").get("latency").nonEmptyText();
    if (latency == null || latency.equals("standard")) {
      return tier;
    }
    return tier == null || tier.equals("default") ? latency : tier + "+" + latency;
  }

  /** A guardrail is billed apart from the model, unless its trace shows only free units. */
  private static boolean isCharged(Tree guardrail) {
    List<Tree> units =
        Stream.of("inputAssessment", "outputAssessments")
            .map(guardrail::get)
            .flatMap(side -> side.names().map(side::get))
            .flatMap(assessments -> assessments.items().stream())
            .map(assessment -> assessment.get("invocationMetrics").get("usage"))
            .toList();
    return guardrail.isPresent()
        && (units.isEmpty() || !units.stream().allMatch(BedrockUsage::areFree));
  }

  private static boolean areFree(Tree units) {
    return units.value() instanceof Map
        && units
            .names()
            .allMatch(name -> FREE_UNITS.contains(name) || units.get(name).count(0) == 0);
  }
}
