package dev.spanmint.spi;

import dev.spanmint.ChatSpan;
import dev.spanmint.internal.span.Owner;
import dev.spanmint.internal.span.Spans;
import dev.spanmint.internal.usage.Totals;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The calls that a provider has queued, and whose usage comes when the application asks for them
 * again. Until then the totals above each are partial. It holds the latest 4,096, and is
 * thread-safe.
 */
public final class QueuedCalls {
  private static final int MAX_CALLS = 4_096;
  private static final int MAX_ID_LENGTH = 256;

  private record Queued(@Nullable Totals totals, Supplier<ChatSpan> sequel) {}

  private final Map<String, Queued> byId = new LinkedHashMap<>();

  /** Starts empty. */
  public QueuedCalls() {}

  /**
   * Takes a call whose span is about to end with no usage.
   *
   * @param sequel starts the span that is to carry the usage, under the same parent
   */
  public synchronized void add(String responseId, ChatSpan span, Supplier<ChatSpan> sequel) {
    if (responseId.length() <= MAX_ID_LENGTH) {
      // The request that queued it is not billed. The work is an unknown call until it is resumed.
      span.refused();
      Totals totals = Owner.totalsOf(Spans.ownerAtOrAbove(span));
      if (totals != null) {
        totals.addUnknown(1);
      }
      byId.put(responseId, new Queued(totals, sequel));
      if (byId.size() > MAX_CALLS) {
        byId.remove(byId.keySet().iterator().next());
      }
    }
  }

  /** Tells whether no call is waiting. */
  public synchronized boolean isEmpty() {
    return byId.isEmpty();
  }

  /** Starts the span for a queued call's usage, or returns null if that was done or is unknown. */
  public @Nullable ChatSpan resume(String responseId) {
    Queued queued;
    synchronized (this) {
      queued = byId.remove(responseId);
    }
    if (queued == null) {
      return null;
    }
    ChatSpan span = queued.sequel().get();
    if (queued.totals != null) {
      queued.totals.addUnknown(-1);
    }
    return span;
  }
}
