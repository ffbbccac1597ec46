package dev.spanmint.samples.support;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_CONVERSATION_ID;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_COST_USD;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_INPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_OUTPUT_TOKENS;
import static dev.spanmint.semconv.SpanmintAttributes.TOTAL_UNPRICED_CALLS;
import static java.util.Objects.requireNonNullElse;

import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.trace.ReadWriteSpan;
import io.opentelemetry.sdk.trace.ReadableSpan;
import io.opentelemetry.sdk.trace.SpanProcessor;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/** Adds up each conversation as a backend would: from the totals on the root span of each turn. */
final class Ledger implements SpanProcessor {
  private record Sum(int turns, long input, long output, double cost, boolean unpriced) {
    Sum plus(Sum other) {
      return new Sum(
          turns + other.turns,
          input + other.input,
          output + other.output,
          cost + other.cost,
          unpriced || other.unpriced);
    }

    String describe(String conversation) {
      String price = unpriced ? "cost unknown" : String.format(Locale.ROOT, "$%.6f", cost);
      return String.format(
          Locale.ROOT,
          "%s: %d turns, %,d in, %,d out, %s",
          conversation,
          turns,
          input,
          output,
          price);
    }
  }

  private final Map<String, Sum> conversations = new ConcurrentSkipListMap<>();

  @Override
  public void onEnd(ReadableSpan span) {
    String conversation = span.getAttribute(GEN_AI_CONVERSATION_ID);
    if (conversation != null && !span.getParentSpanContext().isValid()) {
      Sum turn =
          new Sum(
              1,
              requireNonNullElse(span.getAttribute(TOTAL_INPUT_TOKENS), 0L),
              requireNonNullElse(span.getAttribute(TOTAL_OUTPUT_TOKENS), 0L),
              requireNonNullElse(span.getAttribute(TOTAL_COST_USD), 0.0),
              span.getAttribute(TOTAL_UNPRICED_CALLS) != null);
      conversations.merge(conversation, turn, Sum::plus);
    }
  }

  List<String> lines() {
    return conversations.entrySet().stream()
        .map(entry -> entry.getValue().describe(entry.getKey()))
        .toList();
  }

  @Override
  public void onStart(Context parent, ReadWriteSpan span) {}

  @Override
  public boolean isStartRequired() {
    return false;
  }

  @Override
  public boolean isEndRequired() {
    return true;
  }
}
