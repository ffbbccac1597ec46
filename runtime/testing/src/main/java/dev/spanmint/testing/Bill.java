package dev.spanmint.testing;

import static dev.spanmint.semconv.SpanmintAttributes.COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_INPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_OUTPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_PARTIAL;
import static dev.spanmint.semconv.SpanmintAttributes.UNPRICED_REASON;
import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a turn used. An agent's or a flow's totals are taken where they are whole. Work outside
 * them, or under totals that were written before it ended, is added up call by call.
 */
final class Bill {
  long input;
  long output;
  BigDecimal dollars = BigDecimal.ZERO;
  boolean hasAllTokens = true;
  boolean hasAllCosts = true;

  Bill(List<SpanNode> nodes, List<ModelCall> calls) {
    Set<SpanNode> outlived = outlived(nodes);
    Set<SpanNode> inTotals = new HashSet<>();
    for (SpanNode node : nodes) {
      if (inTotals.contains(node.parent)) {
        inTotals.add(node);
      } else if (node.has(TOTAL_COST_USD) && !node.is(TOTAL_PARTIAL) && !outlived.contains(node)) {
        inTotals.add(node);
        input += requireNonNullElse(node.get(TOTAL_INPUT_TOKENS), 0L);
        output += requireNonNullElse(node.get(TOTAL_OUTPUT_TOKENS), 0L);
        add(node.get(TOTAL_COST_USD));
      } else {
        add(node.get(COST_USD));
        hasAllCosts &= !node.has(UNPRICED_REASON);
        hasAllCosts &= !node.is(TOTAL_PARTIAL) || outlived.contains(node);
      }
    }
    Set<SpanNode> counted = new HashSet<>();
    for (ModelCall call : calls) {
      if (!inTotals.contains(call.innermost())) {
        Optional<SpanNode> usage = call.usage();
        hasAllCosts &= call.isPriced();
        hasAllTokens &= usage.isPresent();
        usage.filter(counted::add).ifPresent(this::addTokens);
      }
    }
  }

  private void addTokens(SpanNode node) {
    input += ModelCall.input(node);
    output += Math.max(0, ModelCall.output(node));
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
