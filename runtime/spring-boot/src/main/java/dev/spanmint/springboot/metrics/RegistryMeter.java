package dev.spanmint.springboot.metrics;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.spanmint.semconv.GenAiMetric;
import dev.spanmint.spi.Adapter;
import dev.spanmint.spi.extension.FixedLabelMeter;
import io.micrometer.core.instrument.MeterRegistry;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.metrics.DoubleCounterBuilder;
import io.opentelemetry.api.metrics.DoubleGaugeBuilder;
import io.opentelemetry.api.metrics.DoubleHistogramBuilder;
import io.opentelemetry.api.metrics.LongCounterBuilder;
import io.opentelemetry.api.metrics.LongHistogramBuilder;
import io.opentelemetry.api.metrics.LongUpDownCounterBuilder;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.metrics.MeterBuilder;
import io.opentelemetry.api.metrics.ObservableDoubleCounter;
import io.opentelemetry.api.metrics.ObservableDoubleMeasurement;
import io.opentelemetry.api.metrics.ObservableLongCounter;
import io.opentelemetry.api.metrics.ObservableLongMeasurement;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * As much of OpenTelemetry's meter as Spanmint uses. A {@link GenAiMetric} has its own unit,
 * description and buckets, so the builders need only its name.
 */
final class RegistryMeter implements FixedLabelMeter, MeterBuilder {
  private final Map<String, MeterFamily> instruments;

  RegistryMeter(Supplier<MeterRegistry> registry) {
    instruments =
        Stream.of(GenAiMetric.values())
            .collect(
                toUnmodifiableMap(
                    GenAiMetric::metricName, metric -> new MeterFamily(metric, registry)));
  }

  @Override
  public void expectLabels(List<AttributeKey<String>> keys) {
    boolean inTime = true;
    for (MeterFamily family : instruments.values()) {
      inTime &= family.addLabels(keys);
    }
    if (!inTime) {
      Adapter.warn(
          "The metric attributes "
              + keys
              + " are left out of meters that another Spanmint has already registered without"
              + " them. Give each instance the same ones.");
    }
  }

  @Override
  public MeterBuilder setSchemaUrl(String url) {
    return this;
  }

  @Override
  public MeterBuilder setInstrumentationVersion(String version) {
    return this;
  }

  @Override
  public Meter build() {
    return this;
  }

  @Override
  public LongCounterBuilder counterBuilder(String name) {
    return new Longs(requireNonNull(instruments.get(name), name));
  }

  @Override
  public DoubleHistogramBuilder histogramBuilder(String name) {
    return new Doubles(requireNonNull(instruments.get(name), name));
  }

  @Override
  public LongUpDownCounterBuilder upDownCounterBuilder(String name) {
    throw unused();
  }

  @Override
  public DoubleGaugeBuilder gaugeBuilder(String name) {
    throw unused();
  }

  private static UnsupportedOperationException unused() {
    return new UnsupportedOperationException("Spanmint has only counters and histograms");
  }

  private record Longs(Instrument instrument) implements LongCounterBuilder, LongHistogramBuilder {
    @Override
    public Longs setDescription(String description) {
      return this;
    }

    @Override
    public Longs setUnit(String unit) {
      return this;
    }

    @Override
    public Doubles ofDoubles() {
      return new Doubles(instrument);
    }

    @Override
    public Instrument build() {
      return instrument;
    }

    @Override
    public ObservableLongCounter buildWithCallback(Consumer<ObservableLongMeasurement> callback) {
      throw unused();
    }
  }

  private record Doubles(Instrument instrument)
      implements DoubleCounterBuilder, DoubleHistogramBuilder {
    @Override
    public Doubles setDescription(String description) {
      return this;
    }

    @Override
    public Doubles setUnit(String unit) {
      return this;
    }

    @Override
    public Longs ofLongs() {
      return new Longs(instrument);
    }

    @Override
    public Instrument build() {
      return instrument;
    }

    @Override
    public ObservableDoubleCounter buildWithCallback(
        Consumer<ObservableDoubleMeasurement> callback) {
      throw unused();
    }
  }
}
