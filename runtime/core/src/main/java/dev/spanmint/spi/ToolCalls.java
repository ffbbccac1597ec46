package dev.spanmint.spi;

import dev.spanmint.ToolSpan;
import dev.spanmint.internal.span.Spans;
import io.opentelemetry.context.Context;
import org.jspecify.annotations.Nullable;

/** Gives a tool call one span, where an adapter and a traced method both see it. */
public final class ToolCalls {
  private ToolCalls() {}

  /** Returns the context's nearest Spanmint span, if it is an open call of the named tool. */
  public static @Nullable ToolSpan around(Context context, @Nullable String tool) {
    return Spans.in(context) instanceof ToolSpan span
            && !Spans.hasEnded(span)
            && tool != null
            && tool.equals(Spans.subjectOf(span))
        ? span
        : null;
  }

  /** Takes back an error that was set on a tool's span, since another attempt has succeeded. */
  public static void recovered(ToolSpan span, String errorType) {
    Spans.withdrawError(span, errorType);
  }
}
