package dev.spanmint.content;

import org.jspecify.annotations.Nullable;

/**
 * Says how values of a type are recorded. An encoder is shallow: Spanmint encodes what it returns
 * in turn, as far as the limit allows. If it throws, the value shows as its type's name.
 *
 * <pre>{@code
 * Encoder<Order> orders = order -> Fields.of("id", order.id(), "lines", order.lines());
 * }</pre>
 *
 * <p>A Kotlin value class needs no encoder: it is recorded as what it wraps, unless that is
 * private.
 */
@FunctionalInterface
public interface Encoder<T> {
  /** Returns {@link Fields}, a map, a list, a string or any other value that can be encoded. */
  @Nullable Object encode(T value);
}
