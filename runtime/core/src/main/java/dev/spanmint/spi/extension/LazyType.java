package dev.spanmint.spi.extension;

/**
 * Binds a type of result that works after it is returned, such as a stream of your own, to its
 * span. Give one to {@code SpanmintBuilder.lazyType}.
 *
 * @param <T> the type of result
 */
@FunctionalInterface
public interface LazyType<T> {
  /**
   * Returns the result or a stand-in for it, which holds the lifetime and ends it. Leave the result
   * usable: a caller that may expect a type that the stand-in lacks gets the result itself.
   */
  T follow(T result, Lifetime lifetime);
}
