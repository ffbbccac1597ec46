package dev.spanmint;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Context;
import org.jspecify.annotations.Nullable;

/**
 * Gives a tool call one span when a framework opens its own around a traced method. For
 * integrations.
 */
public final class ForeignToolSpan {
  private static final OpenSpans<String> OFFERED = new OpenSpans<>();

  private ForeignToolSpan() {}

  /**
   * Offers the span that a framework has started for a call of a tool. The first Spanmint span for
   * that tool directly inside it writes to it and ends it, in place of starting another.
   */
  public static void offer(Span span, String tool) {
    if (span.getSpanContext().isValid()) {
      OFFERED.add(span.getSpanContext(), tool);
    }
  }

  /** Takes the context's span, if it is on offer for the tool. */
  static @Nullable Span take(Context context, String tool) {
    if (!OFFERED.isUsed()) {
      return null;
    }
    Span span = Span.fromContext(context);
    return tool.equals(OFFERED.get(span.getSpanContext()))
            && OFFERED.remove(span.getSpanContext()) != null
        ? span
        : null;
  }
}
