package dev.spanmint;

/** The work inside a span, with no result. Its checked exception reaches the caller unchanged. */
@FunctionalInterface
public interface SpanConsumer<S, X extends Throwable> {
  /** Does the work, while the span is current. */
  void accept(S span) throws X;
}
