package dev.spanmint;

import org.jspecify.annotations.Nullable;

/** The work inside a span. Its result, or its checked exception, reaches the caller unchanged. */
@FunctionalInterface
public interface SpanFunction<S, T extends @Nullable Object, X extends Throwable> {
  /** Does the work, while the span is current. */
  T apply(S span) throws X;
}
