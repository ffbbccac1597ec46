package dev.spanmint.springboot;

import dev.spanmint.spi.ForeignSpans;
import dev.spanmint.spi.Scopes;
import io.micrometer.tracing.TraceContext;
import io.micrometer.tracing.otel.bridge.OtelCurrentTraceContext;
import io.micrometer.tracing.otel.bridge.OtelSpan;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Context;
import org.jspecify.annotations.Nullable;

/**
 * Lets Micrometer see Spanmint's spans. Its bridge remembers the last span that it made current
 * itself, so inside an HTTP request it would put an agent's calls beside the agent, not below it.
 */
final class SpanmintTraceContext extends OtelCurrentTraceContext {
  @Override
  public @Nullable TraceContext context() {
    TraceContext remembered = super.context();
    return remembered != null && isAboveSpanmint(remembered)
        ? OtelSpan.fromOtel(Span.current()).context()
        : remembered;
  }

  /** Reactive code reopens the nearest observation's scope, which would step out of the agent. */
  @Override
  public Scope newScope(@Nullable TraceContext context) {
    if (context != null && isAboveSpanmint(context)) {
      TraceContext remembered = super.context();
      if (remembered != null && remembered.spanId().equals(context.spanId())) {
        return Scope.NOOP;
      }
    }
    return withItsOwnIds(context);
  }

  /** Micrometer copies the thread's baggage into the scope, which may be another user's. */
  @SuppressWarnings("MustBeClosedChecker") // They are closed with the scope that is returned.
  private Scope withItsOwnIds(@Nullable TraceContext context) {
    Context before = Context.current();
    Context bare = Scopes.withoutIds(before);
    if (bare != before && (context == null || isCurrent(context))) {
      return Scope.NOOP;
    }
    var outer = bare == before ? null : bare.makeCurrent();
    Scope opened = super.newScope(context);
    Context inside = Context.current();
    Context mended = inside == before ? before : Scopes.guardingIds(inside, before);
    var inner = mended == inside ? null : mended.makeCurrent();
    if (outer == null && inner == null) {
      return opened;
    }
    return () -> {
      try (outer;
          opened;
          inner) {}
    };
  }

  private static boolean isAboveSpanmint(TraceContext remembered) {
    return ForeignSpans.isInScope(Context.current(), /* bridged= */ false)
        && !isCurrent(remembered);
  }

  private static boolean isCurrent(TraceContext context) {
    return context.spanId().equals(Span.current().getSpanContext().getSpanId());
  }
}
