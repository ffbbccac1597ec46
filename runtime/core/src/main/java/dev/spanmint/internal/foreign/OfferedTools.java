package dev.spanmint.internal.foreign;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Context;
import org.jspecify.annotations.Nullable;

/** The spans that frameworks have started for tool calls, which a traced method may take over. */
public final class OfferedTools {
  private static final OpenSpans<String> OFFERED = new OpenSpans<>();

  private OfferedTools() {}

  public static void offer(Span span, String tool) {
    if (span.getSpanContext().isValid()) {
      OFFERED.add(span.getSpanContext(), tool);
    }
  }

  /** Takes the context's span, if it is on offer for the tool. */
  public static @Nullable Span take(Context context, String tool) {
    if (!OFFERED.isUsed()) {
      return null;
    }
    Span span = Span.fromContext(context);
    String offered = OFFERED.get(span.getSpanContext());
    return offered != null && offered.equals(tool) && OFFERED.remove(span.getSpanContext()) != null
        ? span
        : null;
  }
}
