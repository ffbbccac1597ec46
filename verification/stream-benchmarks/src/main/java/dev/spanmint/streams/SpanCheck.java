package dev.spanmint.streams;

import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.trace.ReadWriteSpan;
import io.opentelemetry.sdk.trace.ReadableSpan;
import io.opentelemetry.sdk.trace.SpanProcessor;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Shows that the traced side does its work: each call ends in a span with tokens and a cost. */
final class SpanCheck implements SpanProcessor {
  private static final AttributeKey<Long> INPUT = AttributeKey.longKey("gen_ai.usage.input_tokens");
  private static final AttributeKey<Long> OUTPUT =
      AttributeKey.longKey("gen_ai.usage.output_tokens");
  private static final AttributeKey<Double> COST = AttributeKey.doubleKey("spanmint.cost_usd");

  private final BlockingQueue<ReadableSpan> priced = new LinkedBlockingQueue<>();

  /** Waits a little, since a stream's span may end just after its caller has the answer. */
  void expectCall(long outputTokens) throws InterruptedException {
    ReadableSpan span = priced.poll(10, TimeUnit.SECONDS);
    if (span == null
        || !Long.valueOf(Replies.INPUT_TOKENS).equals(span.getAttribute(INPUT))
        || !Long.valueOf(outputTokens).equals(span.getAttribute(OUTPUT))) {
      throw new IllegalStateException(
          "Expected a priced span with " + outputTokens + " output tokens, and got " + span);
    }
  }

  @Override
  public void onEnd(ReadableSpan span) {
    if (span.getKind() == SpanKind.CLIENT && span.getAttribute(COST) != null) {
      priced.add(span);
    }
  }

  @Override
  public boolean isEndRequired() {
    return true;
  }

  @Override
  public void onStart(Context parent, ReadWriteSpan span) {}

  @Override
  public boolean isStartRequired() {
    return false;
  }
}
