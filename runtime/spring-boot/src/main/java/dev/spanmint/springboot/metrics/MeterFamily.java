package dev.spanmint.springboot.metrics;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.spanmint.semconv.GenAiMetric;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Timer;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One metric in a registry, where each of its series is a meter. */
final class MeterFamily implements Instrument {
  /** As in the OpenTelemetry SDK. Further series share one, so that the sum stays exact. */
  static final int MAX_SERIES = 2000;

  private final GenAiMetric metric;
  private final Supplier<MeterRegistry> registry;
  private final Map<Attributes, DoubleConsumer> series = new ConcurrentHashMap<>();
  private volatile @Nullable DoubleConsumer overflow;
  private final Set<AttributeKey<?>> keys;
  private boolean keysAreFixed;

  MeterFamily(GenAiMetric metric, Supplier<MeterRegistry> registry) {
    this.metric = metric;
    this.registry = registry;
    keys = new LinkedHashSet<>(TagKeys.of(metric));
  }

  /** Takes the application's own labels. Returns false if it is too late for one. */
  synchronized boolean addLabels(List<AttributeKey<String>> labels) {
    if (!TagKeys.takesLabels(metric)) {
      return true;
    }
    if (!keysAreFixed) {
      keys.addAll(labels);
    }
    return keys.containsAll(labels);
  }

  private synchronized List<AttributeKey<?>> fixKeys() {
    keysAreFixed = true;
    return List.copyOf(keys);
  }

  @Override
  public void measure(double value, Attributes attributes) {
    DoubleConsumer meter = series.get(attributes);
    (meter != null ? meter : meterFor(attributes)).accept(value);
  }

  /**
   * Holds no lock, since a registry runs the application's filters. Asked twice it gives the same
   * meter, so a race can only pass the limit by a series for each thread.
   */
  private DoubleConsumer meterFor(Attributes attributes) {
    if (series.size() < MAX_SERIES - 1) {
      DoubleConsumer meter = register(key -> Objects.toString(attributes.get(key), ""));
      series.put(attributes, meter);
      return meter;
    }
    DoubleConsumer shared = overflow;
    if (shared == null) {
      shared = register(key -> "_other");
      overflow = shared;
    }
    return shared;
  }

  private DoubleConsumer register(Function<AttributeKey<?>, String> valueOf) {
    String name = MeterNames.of(metric);
    List<Tag> tags =
        fixKeys().stream().map(key -> Tag.of(key.getKey(), valueOf.apply(key))).toList();
    List<Double> buckets = metric.buckets();
    // No base unit: Prometheus would add it to the name, which it does not for one such as {token}.
    if (buckets.isEmpty()) {
      return Counter.builder(name)
              .description(metric.description())
              .tags(tags)
              .register(registry.get())
          ::increment;
    }
    if (!metric.unit().equals("s")) {
      return DistributionSummary.builder(name)
              .description(metric.description())
              .tags(tags)
              .serviceLevelObjectives(buckets.stream().mapToDouble(bound -> bound).toArray())
              .register(registry.get())
          ::record;
    }
    // A summary would round each value up to a whole second to find its bucket.
    Timer timer =
        Timer.builder(name)
            .description(metric.description())
            .tags(tags)
            .serviceLevelObjectives(
                buckets.stream()
                    .map(bound -> Duration.ofNanos(nanos(bound)))
                    .toArray(Duration[]::new))
            .register(registry.get());
    return seconds -> timer.record(nanos(seconds), NANOSECONDS);
  }

  private static long nanos(double seconds) {
    return Math.round(seconds * 1e9);
  }
}
