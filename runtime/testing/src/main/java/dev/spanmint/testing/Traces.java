package dev.spanmint.testing;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.joining;

import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.trace.ReadWriteSpan;
import io.opentelemetry.sdk.trace.ReadableSpan;
import io.opentelemetry.sdk.trace.SpanProcessor;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Gathers spans by trace as they start, so that a reader can wait for those still open. */
final class Traces implements SpanProcessor {
  private static final class Trace {
    final List<ReadableSpan> started = new ArrayList<>();
    final Map<String, String> openNames = new LinkedHashMap<>();
    boolean isTurn;

    boolean isOpen() {
      return !openNames.isEmpty();
    }
  }

  private final Map<String, Trace> traces = new LinkedHashMap<>();
  private final Set<String> forgotten = new HashSet<>();

  @Override
  public void onStart(Context parent, ReadWriteSpan span) {
    String id = span.getSpanContext().getTraceId();
    String name = span.getName();
    synchronized (this) {
      if (!forgotten.contains(id)) {
        Trace trace = traces.computeIfAbsent(id, first -> new Trace());
        trace.started.add(span);
        trace.openNames.put(span.getSpanContext().getSpanId(), name);
      }
    }
  }

  @Override
  public void onEnd(ReadableSpan span) {
    SpanData ended = span.toSpanData();
    synchronized (this) {
      Trace trace = traces.get(ended.getTraceId());
      if (trace != null) {
        trace.openNames.remove(ended.getSpanId());
        trace.isTurn |= SpanNode.isGenAi(ended);
        notifyAll();
      }
    }
  }

  @Override
  public boolean isStartRequired() {
    return true;
  }

  @Override
  public boolean isEndRequired() {
    return true;
  }

  synchronized void reset() {
    forgotten.addAll(traces.keySet());
    traces.clear();
  }

  RecordedTurn awaitLast(Duration timeout) {
    return await(all -> all.subList(Math.max(0, all.size() - 1), all.size()), 1, timeout).get(0);
  }

  List<RecordedTurn> awaitAll(int count, Duration timeout) {
    return await(all -> all, count, timeout);
  }

  private synchronized List<RecordedTurn> await(
      UnaryOperator<List<Trace>> choice, int count, Duration timeout) {
    long start = System.nanoTime();
    while (true) {
      // An open trace may yet prove to be a turn: some spans say what they are only as they end.
      List<Trace> chosen =
          choice.apply(
              traces.values().stream().filter(each -> each.isTurn || each.isOpen()).toList());
      if (chosen.size() >= count && chosen.stream().noneMatch(Trace::isOpen)) {
        return chosen.stream()
            .map(
                each ->
                    new RecordedTurn(each.started.stream().map(ReadableSpan::toSpanData).toList()))
            .toList();
      }
      long left = NANOSECONDS.convert(timeout) - (System.nanoTime() - start);
      if (left <= 0) {
        throw new AssertionError("Waited " + timeout.toMillis() + " ms " + awaited(chosen, count));
      }
      try {
        NANOSECONDS.timedWait(this, left);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new AssertionError("Interrupted while waiting " + awaited(chosen, count), e);
      }
    }
  }

  private static String awaited(List<Trace> chosen, int count) {
    if (chosen.isEmpty()) {
      return "for a turn, but none started. Does the code under test use recorder.spanmint()?";
    }
    if (chosen.size() < count) {
      return "for " + count + " turns, but only " + chosen.size() + " started.";
    }
    return chosen.stream()
        .flatMap(trace -> trace.openNames.values().stream())
        .map(Text::printable)
        .collect(
            joining(
                ", ",
                "for these spans to end: ",
                ". Is a stream left unread, or a future incomplete? For slow work, use withTimeout."));
  }
}
