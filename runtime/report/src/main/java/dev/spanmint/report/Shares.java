package dev.spanmint.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives each span its share of a turn's figures, so that a call counts once however many spans show
 * it. The rules are those of docs/other-spans.md, as they can be told from finished spans.
 */
final class Shares {
  private static final String NO_USAGE = "no_usage";

  /** The reason of a call that Spanmint never saw, and so never priced. */
  private static final String NOT_PRICED = "not_priced";

  /** The reason of a call that only an agent's totals tell of. */
  private static final String NO_SPAN = "no_span";

  private static final double ROUNDING = 1e-9;

  /** The calls that each model span stands for, and that have spans of their own inside it. */
  private final Map<Node, List<Node>> inside = new HashMap<>();

  private final Set<Node> calls = new HashSet<>();
  private final Set<Node> paidElsewhere = new HashSet<>();
  private final Set<Node> aboveUsage = new HashSet<>();
  private final Set<Node> aboveRefusal = new HashSet<>();

  private Shares() {}

  static void assign(List<Node> tree) {
    Shares shares = new Shares();
    Map<Node, Node> around = modelSpansAround(tree);
    for (int i = tree.size() - 1; i >= 0; i--) {
      shares.settle(tree.get(i), around.get(tree.get(i)));
    }
    shares.dropRepeatedReplies(tree);
    tree.forEach(shares::count);
    addWhatOnlyTotalsShow(tree);
  }

  /** Finds for each span the model span that may stand for the same call. */
  private static Map<Node, Node> modelSpansAround(List<Node> tree) {
    Map<Node, Node> around = new HashMap<>();
    for (Node node : tree) {
      Node outer =
          switch (node.kind()) {
            case CHAT, EMBEDDINGS, RERANK -> node;
            case STEP, OPERATION, PLAIN -> around.get(node);
            default -> null;
          };
      for (Node child : node.children) {
        // Google's ADK runs a tool, and the calls after it, inside the span of the call before.
        if (child.kind() == Kind.TOOL && node.kind().isModel() && !child.span.origin.isSpanmint()) {
          outer = null;
        } else if (outer != null && (!child.kind().isModel() || child.kind() == outer.kind())) {
          around.put(child, outer);
        }
      }
    }
    return around;
  }

  /** Decides which calls a span stands for, once all below it are settled. */
  private void settle(Node node, @Nullable Node around) {
    Span span = node.span;
    List<Node> own = inside.getOrDefault(node, List.of());
    if (own.stream().anyMatch(call -> call.span.hasUsage()) || (!own.isEmpty() && !reports(node))) {
      standFor(node, own);
    } else if (isCall(node)) {
      own.forEach(inner -> replace(inner, node));
      own = List.of(node);
      calls.add(node);
    } else if (!span.hasUsage() || span.kind() == Kind.TOOL) {
      node.share.addCost(span.cost);
    }
    if (around != null && node.kind().isModel()) {
      inside.computeIfAbsent(around, first -> new ArrayList<>()).addAll(own);
    }
    if (node.parent != null && (aboveUsage.contains(node) || (reports(node) && !own.isEmpty()))) {
      aboveUsage.add(node.parent);
    }
    if (node.parent != null && span.shape.refused()) {
      aboveRefusal.add(node.parent);
    }
  }

  private static boolean reports(Node node) {
    return node.span.hasUsage() || node.span.hasCost();
  }

  private boolean isCall(Node node) {
    Span span = node.span;
    if (!node.kind().isModel()) {
      // Usage on another library's agent is a sum of the calls below, if it shows them.
      return span.hasUsage() && node.kind() != Kind.TOOL && !aboveUsage.contains(node);
    } else if (reports(node) || node.unpricedReason != null) {
      return true;
    }
    // Spanmint gives a reason to each failed call of its own that may have been billed.
    boolean refused =
        span.shape.refused()
            || (span.shape.failed() && (span.origin.isSpanmint() || aboveRefusal.contains(node)));
    return node.kind().alwaysCallsModel() && !refused;
  }

  /** The inner spans have the tokens, but the outer one may have their cost or its reason. */
  private void standFor(Node outer, List<Node> inner) {
    boolean pays = false;
    for (Node call : inner) {
      if (outer.span.hasCost() && !reports(call) && call.unpricedReason == null) {
        // The outer span may have answered for it. If not, the agent's totals say so.
        calls.remove(call);
      }
      if (!call.span.hasUsage() || isPriced(call) || call.unpricedReason != null) {
        continue;
      }
      call.unpricedReason = outer.unpricedReason;
      if (outer.span.hasCost()) {
        pays = true;
        paidElsewhere.add(call);
        call.model = outer.model != null ? outer.model : call.model;
      }
    }
    if (pays) {
      outer.share.addCost(outer.span.cost);
    }
  }

  /** The outer span has the tokens, but the inner one may have their cost. */
  private void replace(Node inner, Node outer) {
    calls.remove(inner);
    if (inner.span.hasCost() && !outer.span.hasCost()) {
      inner.share.addCost(inner.span.cost);
      paidElsewhere.add(outer);
    }
  }

  /** Two libraries' spans of one call may lie side by side, joined only by the reply's id. */
  private void dropRepeatedReplies(List<Node> tree) {
    Map<Integer, Node> byReply = new HashMap<>();
    for (Node call : tree) {
      Node other =
          calls.contains(call) && call.span.reply != 0 ? byReply.put(call.span.reply, call) : null;
      if (other != null
          && !other.span.origin.library.equals(call.span.origin.library)
          && Math.max(other.span.start, call.span.start)
              < Math.min(other.span.end, call.span.end)) {
        boolean keepsOther =
            isPriced(other) == isPriced(call) ? other.span.end <= call.span.end : isPriced(other);
        calls.remove(keepsOther ? call : other);
        byReply.put(call.span.reply, keepsOther ? other : call);
      }
    }
  }

  private boolean isPriced(Node call) {
    return call.span.hasCost() || paidElsewhere.contains(call);
  }

  private void count(Node node) {
    Span span = node.span;
    Figures share = node.share;
    share.spans = 1;
    share.errors = span.shape.failed() ? 1 : 0;
    if (!calls.contains(node)) {
      return;
    }
    share.calls = 1;
    share.addTokens(span.input, span.output);
    share.addCost(span.cost);
    share.lacksTokens = span.input < 0 || (span.output < 0 && node.kind() == Kind.CHAT);
    share.estimated = span.shape.estimated();
    if (!isPriced(node)) {
      share.unpriced = 1;
      node.unpricedReason =
          Objects.requireNonNullElse(node.unpricedReason, span.hasUsage() ? NOT_PRICED : NO_USAGE);
    }
  }

  /**
   * An agent's totals also hold charges that have no span, and spans that the file lacks. They are
   * set against the whole turn, since a call that they count need not lie below the agent.
   */
  private static void addWhatOnlyTotalsShow(List<Node> tree) {
    Figures shown = new Figures();
    tree.forEach(node -> shown.add(node.share));
    Stated stated = Stated.largestIn(tree);
    if (stated == null) {
      return;
    }
    Figures totals = stated.totals();
    Figures share = stated.agent().share;
    share.addTokens(excess(totals.input, shown.input), excess(totals.output, shown.output));
    if (totals.cost() - shown.cost() > ROUNDING) {
      share.addCost(totals.cost() - shown.cost());
    }
    // Calls that were still running when the totals were written are known by now.
    long late =
        tree.stream()
            .filter(node -> node.span.end > stated.end() && node.share.unpriced == 0)
            .mapToLong(node -> node.share.calls)
            .sum();
    long unseen = totals.unpriced - shown.unpriced - late;
    if (unseen > 0) {
      share.unpriced += unseen;
      stated.agent().unpricedReason = NO_SPAN;
    }
    share.lacksTokens |= unseen > 0 || (totals.lacksTokens && late == 0 && !shown.lacksTokens);
  }

  private static long excess(long stated, long shown) {
    return stated > shown ? stated - Math.max(shown, 0) : -1;
  }

  /** The sum of what the outermost agents under one root state, with the first of them. */
  private record Stated(Node agent, Figures totals, long end) {
    /** Roots are not added up: with a span missing, one may belong inside another. */
    static @Nullable Stated largestIn(List<Node> tree) {
      List<Stated> roots = new ArrayList<>();
      Stated sum = null;
      int coveredBelow = Integer.MAX_VALUE;
      for (Node node : tree) {
        sum = node.depth == 0 ? null : sum;
        Figures totals = node.span.totals;
        if (node.depth <= coveredBelow) {
          coveredBelow = totals == null ? Integer.MAX_VALUE : node.depth;
          if (totals != null && sum == null) {
            sum = new Stated(node, new Figures(), node.span.end);
            roots.add(sum);
          }
          if (totals != null && sum != null) {
            sum.totals.add(totals);
          }
        }
      }
      return roots.stream()
          .max(
              Comparator.<Stated>comparingDouble(root -> root.totals.cost())
                  .thenComparingLong(root -> root.totals.input))
          .orElse(null);
    }
  }
}
