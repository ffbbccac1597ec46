package dev.spanmint.springboot;

import static org.assertj.core.api.Assertions.assertThat;

import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.trace.ReadWriteSpan;
import io.opentelemetry.sdk.trace.ReadableSpan;
import io.opentelemetry.sdk.trace.SpanProcessor;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** The spans that an SDK has ended, and how many it has yet to. */
final class Recording implements SpanProcessor {
  private final List<SpanData> ended = new CopyOnWriteArrayList<>();
  private final AtomicInteger open = new AtomicInteger();

  @Override
  public void onStart(Context parent, ReadWriteSpan span) {
    open.incrementAndGet();
  }

  @Override
  public void onEnd(ReadableSpan span) {
    ended.add(span.toSpanData());
    open.decrementAndGet();
  }

  @Override
  public boolean isStartRequired() {
    return true;
  }

  @Override
  public boolean isEndRequired() {
    return true;
  }

  int openSpans() {
    return open.get();
  }

  void clear() {
    ended.clear();
  }

  List<SpanData> spans(String prefix) {
    return ended.stream().filter(span -> span.getName().startsWith(prefix)).toList();
  }

  SpanData span(String prefix) {
    assertThat(spans(prefix)).as("spans named %s", prefix).hasSize(1);
    return spans(prefix).get(0);
  }

  boolean isBelow(SpanData span, SpanData ancestor) {
    return span.getParentSpanId().equals(ancestor.getSpanId())
        || ended.stream()
            .filter(parent -> parent.getSpanId().equals(span.getParentSpanId()))
            .anyMatch(parent -> isBelow(parent, ancestor));
  }
}
