package dev.spanmint.internal.span;

import static dev.spanmint.semconv.SpanmintAttributes.BUDGET_EXCEEDED;
import static dev.spanmint.semconv.SpanmintAttributes.BUDGET_LIMIT_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_INPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_OUTPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_PARTIAL;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_UNPRICED_CALLS;
import static dev.spanmint.semconv.SpanmintAttributes.USAGE_ESTIMATED;

import dev.spanmint.internal.signals.Metrics;
import dev.spanmint.internal.usage.Dollars;
import dev.spanmint.internal.usage.OperationKind;
import dev.spanmint.internal.usage.Totals;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.context.Context;
import org.jspecify.annotations.Nullable;

/** What an agent or a flow keeps for the spans below it. */
public final class Owner {
  private final Totals totals;

  /** Null once it has ended, so that a late child does not keep it. */
  private volatile @Nullable LiveSpan span;

  private volatile @Nullable Owner above;
  private boolean sawProvider;

  /** False unless a metric shows them, since counting takes a lock. */
  private final boolean countsCalls;

  private int inferenceCalls;
  private int toolCalls;

  Owner(LiveSpan span, @Nullable String ownAgentName) {
    this.span = span;
    above = span.owner;
    countsCalls = span.recorder.metrics != null && span.recorder.metrics.hasOwnCalls();
    totals = new Totals(totalsOf(span.owner), ownAgentName);
  }

  public static @Nullable Totals totalsOf(@Nullable Owner owner) {
    return owner == null ? null : owner.totals;
  }

  public @Nullable String agentName() {
    return totals.agent;
  }

  /** Sets the budget of an agent or a flow that is open. */
  public void limit(double dollars, String operation, String name) {
    LiveSpan open = span;
    if (open == null || !Dollars.isAmount(dollars, "budget", open.recorder.faults)) {
      return;
    }
    Recorder recorder = open.recorder;
    Metrics metrics = recorder.metrics;
    Attributes labels = recorder.labelsOf(open.turn(), OperationKind.CUSTOM);
    open.write(BUDGET_LIMIT_USD, dollars);
    totals.limit(
        dollars,
        context -> {
          if (metrics != null) {
            recorder.faults.guard(
                "Counting an overrun", () -> metrics.overrun(operation, name, labels, context));
          }
        },
        open.currentContext());
  }

  /** Tells the agents above of a model call's provider, as far up as any has yet to hear of one. */
  public void offerProvider(@Nullable String provider) {
    for (Owner each = this;
        provider != null && each != null && !each.sawProvider;
        each = each.above) {
      each.sawProvider = true;
      LiveSpan open = each.span;
      if (open != null) {
        open.onFirstProvider(provider);
      }
    }
  }

  public void countToolCalls(int change) {
    count(0, change);
  }

  void countInferenceCalls(int change) {
    count(change, 0);
  }

  private void count(int inferences, int tools) {
    if (countsCalls) {
      synchronized (this) {
        inferenceCalls += inferences;
        toolCalls += tools;
      }
    }
  }

  /** Adds what ends a span below, if its work is over. It is run before the totals are written. */
  public void addCheck(Object child, Runnable endIfDone) {
    LiveSpan open = span;
    if (open != null) {
      open.children().addCheck(child, endIfDone);
    }
  }

  public void removeCheck(Object child) {
    LiveSpan open = span;
    Children children = open == null ? null : open.children;
    if (children != null) {
      children.removeCheck(child);
    }
  }

  /** Writes the totals on the span, which is ending. */
  void close(LiveSpan ending) {
    Totals.Sums sums = totals.close();
    span = null;
    // Otherwise work that schedules its own next run would keep every run before it in memory.
    Owner nearest = above;
    while (nearest != null && nearest.span == null) {
      nearest = nearest.above;
    }
    above = nearest;
    ending.writeFrom(1, TOTAL_UNPRICED_CALLS, sums.unpricedCalls());
    ending.writeFrom(0, TOTAL_INPUT_TOKENS, sums.input());
    ending.writeFrom(0, TOTAL_OUTPUT_TOKENS, sums.output());
    ending.writeDollars(TOTAL_COST_USD, sums.dollars());
    ending.write(TOTAL_PARTIAL, sums.partial() ? true : null);
    ending.write(USAGE_ESTIMATED, sums.estimated() ? true : null);
    ending.write(BUDGET_EXCEEDED, sums.exceeded() ? true : null);
  }

  /** Records how many calls it made itself. A flow that only delegates has none to report. */
  public void measureOwnCalls(
      Metrics metrics, String operation, String name, boolean evenIfNone, Context context) {
    if (countsCalls) {
      synchronized (this) {
        if (evenIfNone || inferenceCalls + toolCalls > 0) {
          metrics.ownCalls(operation, name, inferenceCalls, toolCalls, context);
        }
      }
    }
  }

  @Nullable Owner above() {
    return above;
  }
}
