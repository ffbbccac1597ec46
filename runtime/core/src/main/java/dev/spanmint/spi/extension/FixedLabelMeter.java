package dev.spanmint.spi.extension;

import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.metrics.Meter;
import java.util.List;

/** A meter that must know all of a metric's labels before its first series, as Prometheus's do. */
public interface FixedLabelMeter extends Meter {
  /** Takes the keys given to {@code SpanmintBuilder.metricAttribute}, as an instance is built. */
  void expectLabels(List<AttributeKey<String>> keys);
}
