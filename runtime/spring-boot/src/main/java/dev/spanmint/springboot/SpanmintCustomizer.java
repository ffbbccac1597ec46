package dev.spanmint.springboot;

import dev.spanmint.SpanmintBuilder;

/** A bean that sets what no property can, such as a masker or a price. It runs after them. */
@FunctionalInterface
public interface SpanmintCustomizer {
  /** Changes the settings of the application's {@code Spanmint} before it is built. */
  void customize(SpanmintBuilder builder);
}
