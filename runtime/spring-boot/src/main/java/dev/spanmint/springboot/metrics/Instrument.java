package dev.spanmint.springboot.metrics;

import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.DoubleCounter;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.metrics.LongCounter;
import io.opentelemetry.api.metrics.LongHistogram;
import io.opentelemetry.context.Context;

/** Each of OpenTelemetry's ways to take a measurement, as one. */
interface Instrument extends LongCounter, DoubleCounter, LongHistogram, DoubleHistogram {
  void measure(double value, Attributes attributes);

  @Override
  default boolean isEnabled() {
    return true;
  }

  @Override
  default void add(double value) {
    measure(value, Attributes.empty());
  }

  @Override
  default void add(double value, Attributes attributes) {
    measure(value, attributes);
  }

  @Override
  default void add(double value, Attributes attributes, Context context) {
    measure(value, attributes);
  }

  @Override
  default void add(long value) {
    measure((double) value, Attributes.empty());
  }

  @Override
  default void add(long value, Attributes attributes) {
    measure((double) value, attributes);
  }

  @Override
  default void add(long value, Attributes attributes, Context context) {
    measure((double) value, attributes);
  }

  @Override
  default void record(double value) {
    measure(value, Attributes.empty());
  }

  @Override
  default void record(double value, Attributes attributes) {
    measure(value, attributes);
  }

  @Override
  default void record(double value, Attributes attributes, Context context) {
    measure(value, attributes);
  }

  @Override
  default void record(long value) {
    measure((double) value, Attributes.empty());
  }

  @Override
  default void record(long value, Attributes attributes) {
    measure((double) value, attributes);
  }

  @Override
  default void record(long value, Attributes attributes, Context context) {
    measure((double) value, attributes);
  }
}
