package dev.spanmint.spi;

import static java.util.Objects.requireNonNullElse;

import dev.spanmint.internal.foreign.ForeignCall;
import dev.spanmint.internal.foreign.Place;
import dev.spanmint.internal.span.Failures;
import dev.spanmint.internal.span.Recorder;
import dev.spanmint.spi.extension.SpanDialect;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Context;
import java.util.List;
import java.util.function.Supplier;

/**
 * Brings in the spans that other libraries start inside a Spanmint scope or span, and that may be
 * model calls. Applications use {@code SpanmintSpanProcessor}. No method throws.
 */
public final class ForeignSpans {
  private ForeignSpans() {}

  /**
   * What is known of the library that started a span.
   *
   * @param name that of the span's instrumentation scope
   * @param bridged whether its spans come through a bridge from another tracing API. Those say only
   *     at their end what they are, and start from the context that the bridge last saw.
   */
  public record Library(String name, boolean bridged, List<SpanDialect> dialects) {}

  /** Tells whether a span with this parent is inside a Spanmint scope or span. */
  public static boolean isInScope(Context parent, boolean bridged) {
    return Place.of(ForeignCall.actual(parent, bridged)).recorder() != null;
  }

  /** Takes note of a span that has started. Spanmint's own, and those outside it, are ignored. */
  public static void start(
      Context parent, Span span, Library library, Supplier<Attributes> attributes) {
    ForeignCall.start(parent, span, library.name, library.bridged, library.dialects, attributes);
  }

  /**
   * Counts a span that is ending, and adds the ids and its cost to it. Only the first call does.
   */
  public static void end(Span span, Supplier<Attributes> attributes) {
    ForeignCall.end(span, attributes);
  }

  /**
   * Has the agent or flow above a span run an action if it is about to end first. That is the
   * chance to {@link #end} a call that is over, but whose library ends its span late.
   */
  public static void beforeTotals(Span span, Runnable action) {
    ForeignCall.beforeTotals(span, action);
  }

  /**
   * Marks a span as failed, with the messages that the nearest Spanmint span would record. With no
   * such span, it has none.
   */
  public static void fail(Context parent, Span span, Throwable failure) {
    Place place = Place.of(ForeignCall.restored(parent));
    Failures.recordOn(
        span, requireNonNullElse(place.recorder(), Recorder.NOOP), place.span(), failure);
  }
}
