package dev.spanmint.testing;

import static dev.spanmint.semconv.SpanmintAttributes.COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_INPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_OUTPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_PARTIAL;
import static dev.spanmint.semconv.SpanmintAttributes.UNPRICED_REASON;
import static java.util.Objects.requireNonNullElse;

import dev.spanmint.usage.Usage;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a turn used. An agent's or a flow's totals come first, since they know what a library's span
 * may leave out, such as cached tokens. Work outside them, or under totals that were written before
 * it ended, is added up call by call.
 */
final class Bill {
  long input;
  long output;
  BigDecimal dollars = BigDecimal.ZERO;
  boolean hasAllTokens = true;
  boolean hasAllCosts = true;

  Bill(List<SpanNode> nodes, List<ModelCall> calls) {
    Set<SpanNode> outlived = outlived(nodes);
    addCosts(nodes, calls, outlived);
    addTokens(nodes, calls, outlived);
  }

  private void addCosts(List<SpanNode> nodes, List<ModelCall> calls, Set<SpanNode> outlived) {
    Set<SpanNode> inTotals = new HashSet<>();
    for (SpanNode node : nodes) {
      if (inTotals.contains(node.parent)) {
        inTotals.add(node);
      } else if (node.has(TOTAL_COST_USD) && !node.is(TOTAL_PARTIAL) && !outlived.contains(node)) {
        inTotals.add(node);
        add(node.get(TOTAL_COST_USD));
      } else {
        add(node.get(COST_USD));
        hasAllCosts &= !node.has(UNPRICED_REASON);
        hasAllCosts &= !node.is(TOTAL_PARTIAL) || outlived.contains(node);
      }
    }
    for (ModelCall call : calls) {
      hasAllCosts &= inTotals.contains(call.innermost()) || call.isPriced();
    }
  }

  private void addTokens(List<SpanNode> nodes, List<ModelCall> calls, Set<SpanNode> outlived) {
    Map<SpanNode, SpanNode> totalsAbove = new HashMap<>();
    for (SpanNode node : nodes) {
      SpanNode totals = totalsAbove.get(node.parent);
      if (totals != null) {
        totalsAbove.put(node, totals);
      } else if (hasTotals(node) && !outlived.contains(node)) {
        totalsAbove.put(node, node);
        input += requireNonNullElse(node.get(TOTAL_INPUT_TOKENS), 0L);
        output += requireNonNullElse(node.get(TOTAL_OUTPUT_TOKENS), 0L);
      }
    }
    Set<SpanNode> counted = new HashSet<>();
    for (ModelCall call : calls) {
      SpanNode totals = totalsAbove.get(call.innermost());
      Optional<SpanNode> usage = call.usage();
      if (totals == null) {
        hasAllTokens &= usage.isPresent();
        usage.filter(counted::add).map(ModelCall::tokens).ifPresent(this::addUsage);
      } else if (totals.is(TOTAL_PARTIAL)) {
        // They may lack only a price. A count that they left out was not to be believed.
        hasAllTokens &= usage.isPresent() && totals.has(TOTAL_INPUT_TOKENS);
      }
    }
  }

  private static boolean hasTotals(SpanNode node) {
    return node.has(TOTAL_INPUT_TOKENS)
        || node.has(TOTAL_OUTPUT_TOKENS)
        || node.has(TOTAL_COST_USD);
  }

  private void addUsage(Usage usage) {
    input += usage.input();
    output += Math.max(0, usage.output());
  }

  private void add(@Nullable Double cost) {
    if (cost != null) {
      dollars = dollars.add(BigDecimal.valueOf(cost));
    }
  }

  /** Returns the spans that ended before one below them did. */
  private static Set<SpanNode> outlived(List<SpanNode> nodes) {
    Set<SpanNode> outlived = new HashSet<>();
    for (SpanNode node : nodes) {
      node.ancestors()
          .filter(above -> above.span.getEndEpochNanos() < node.span.getEndEpochNanos())
          .forEach(outlived::add);
    }
    return outlived;
  }
}
