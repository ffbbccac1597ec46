package dev.spanmint.testing;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_RESPONSE_ID;
import static dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues.CHAT;
import static dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues.EMBEDDINGS;
import static dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues.EXECUTE_TOOL;
import static dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues.GENERATE_CONTENT;
import static dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues.INVOKE_AGENT;
import static dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues.TEXT_COMPLETION;
import static dev.spanmint.semconv.SpanmintAttributes.COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.UNPRICED_REASON;

import dev.spanmint.sdk.internal.Dialects;
import dev.spanmint.spi.extension.SpanDialect;
import dev.spanmint.usage.Usage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One call to a model.
 *
 * @param spans all that stand for it, the innermost first
 */
record ModelCall(List<SpanNode> spans) {
  private static final Set<String> ALWAYS_CALLS =
      Set.of(CHAT, TEXT_COMPLETION, GENERATE_CONTENT, EMBEDDINGS);
  private static final Set<String> INPUT_ONLY = Set.of(EMBEDDINGS, "rerank");
  private static final Set<String> MAKE_OWN_CALLS = Set.of(EXECUTE_TOOL, INVOKE_AGENT);
  private static final Pattern COUNT = Pattern.compile("[1-9][0-9]{0,17}");
  private static final List<SpanDialect> DIALECTS = Dialects.all();

  /** Nested spans are one call, and so are two libraries' spans for one reply. */
  static List<ModelCall> in(List<SpanNode> nodes) {
    List<ModelCall> nests = nodes.stream().filter(ModelCall::isCall).map(ModelCall::from).toList();
    Set<SpanNode> outer = new HashSet<>();
    Set<SpanNode> aroundUsage = new HashSet<>();
    for (ModelCall nest : nests) {
      List<SpanNode> around = nest.spans.subList(1, nest.spans.size());
      outer.addAll(around);
      if (input(nest.innermost()) >= 0) {
        aroundUsage.addAll(around);
      }
    }
    List<ModelCall> calls = new ArrayList<>();
    for (ModelCall nest : nests) {
      if (!outer.contains(nest.innermost())) {
        nest.leaveOut(aroundUsage);
        calls.stream()
            .filter(nest::isSameReplyAs)
            .findFirst()
            .ifPresentOrElse(same -> same.spans.addAll(nest.spans), () -> calls.add(nest));
      }
    }
    return calls;
  }

  private static ModelCall from(SpanNode inner) {
    List<SpanNode> spans = new ArrayList<>(List.of(inner));
    inner
        .ancestors()
        .takeWhile(node -> isCall(node) || !MAKE_OWN_CALLS.contains(node.operation()))
        .filter(node -> isCall(node) && family(node).equals(family(inner)))
        .forEach(spans::add);
    return new ModelCall(spans);
  }

  /** A span around another call's usage has that call's figures, and cannot supply this one's. */
  private void leaveOut(Set<SpanNode> aroundUsage) {
    for (int i = 1; i < spans.size() && input(spans.get(i - 1)) < 0; i++) {
      if (aroundUsage.contains(spans.get(i))) {
        spans.subList(i, spans.size()).clear();
      }
    }
  }

  private static boolean isCall(SpanNode node) {
    return ALWAYS_CALLS.contains(node.operation())
        || (!node.operation().equals(EXECUTE_TOOL)
            && (input(node) >= 0 || node.has(UNPRICED_REASON)));
  }

  private static String family(SpanNode node) {
    return INPUT_ONLY.contains(node.operation()) ? node.operation() : CHAT;
  }

  private boolean isSameReplyAs(ModelCall other) {
    String reply = innermost().get(GEN_AI_RESPONSE_ID);
    return reply != null
        && reply.equals(other.innermost().get(GEN_AI_RESPONSE_ID))
        && other.spans.stream().noneMatch(node -> node.library().equals(innermost().library()));
  }

  SpanNode innermost() {
    return spans.get(0);
  }

  boolean isPriced() {
    return spans.stream().anyMatch(node -> node.has(COST_USD));
  }

  /** Returns the span with all the call's tokens. Of several, the priced one was counted. */
  Optional<SpanNode> usage() {
    return Stream.concat(spans.stream().filter(node -> node.has(COST_USD)), spans.stream())
        .filter(node -> tokens(node).input() >= 0)
        .filter(node -> output(node) >= 0 || INPUT_ONLY.contains(node.operation()))
        .findFirst();
  }

  /** Returns a span's counts as the totals take them: put right, or unknown if they cannot be. */
  static Usage tokens(SpanNode node) {
    Usage usage = Usage.of(input(node), output(node));
    if (node.library().equals("dev.spanmint")) {
      return usage;
    }
    long written =
        Math.max(
            count(node, "cache_write.input_tokens"), count(node, "cache_creation.input_tokens"));
    usage =
        usage
            .with(Usage.Count.CACHE_READ, count(node, "cache_read.input_tokens"))
            .with(Usage.Count.CACHE_WRITE, written);
    Map<String, Object> attributes = new HashMap<>();
    node.span.getAttributes().forEach((key, value) -> attributes.put(key.getKey(), value));
    DIALECTS.forEach(dialect -> dialect.translate(attributes));
    for (SpanDialect dialect : DIALECTS) {
      usage = dialect.usage(attributes, usage);
    }
    return usage.summed();
  }

  private static long input(SpanNode node) {
    return Math.max(count(node, "input_tokens"), count(node, "prompt_tokens"));
  }

  private static long output(SpanNode node) {
    return Math.max(count(node, "output_tokens"), count(node, "completion_tokens"));
  }

  /** Negative if unknown. Micrometer writes counts as text, and Spring AI an unknown one as 0. */
  private static long count(SpanNode node, String name) {
    Object value = node.valueOf("gen_ai.usage." + name);
    if (value instanceof Long count) {
      return count;
    }
    return value instanceof String text && COUNT.matcher(text).matches()
        ? Long.parseLong(text)
        : -1;
  }
}
