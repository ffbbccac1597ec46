package dev.spanmint.internal.signals;

import dev.spanmint.internal.faults.Faults;
import dev.spanmint.semconv.GenAiMetric;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The application's own labels on metrics. Past a limit a value becomes {@code _other}, so that
 * memory stays flat and every sum stays whole.
 */
public final class Labels {
  private static final String OTHER = "_other";
  private static final int MAX_VALUES = 1_000;
  private static final int MAX_LENGTH = 256;

  /**
   * The SDK allows 2,000 series, and puts the rest in one that has lost even its model and its type
   * of token. The difference is left for the series of {@code _other}.
   */
  private static final int MAX_SERIES = 1_800;

  private record Label(AttributeKey<String> key, Set<String> values) {}

  private final List<Label> labels;
  private final Map<GenAiMetric, Set<Attributes>> series = new ConcurrentHashMap<>();
  private final Faults faults;

  Labels(Collection<String> keys, Faults faults) {
    labels = new ArrayList<>();
    for (String key : keys) {
      labels.add(new Label(AttributeKey.stringKey(key), ConcurrentHashMap.newKeySet()));
    }
    this.faults = faults;
  }

  public boolean isEmpty() {
    return labels.isEmpty();
  }

  /** Returns as text the value that a source has for each key, with no limit applied yet. */
  public Attributes read(Function<String, @Nullable Object> source) {
    AttributesBuilder values = Attributes.builder();
    for (Label label : labels) {
      Object value = source.apply(label.key.getKey());
      if (value != null) {
        values.put(label.key, value.toString());
      }
    }
    return values.build();
  }

  /** Returns the values with one changed or removed, if its key is a label. */
  public Attributes with(Attributes values, String key, @Nullable Object value) {
    for (int i = 0; i < labels.size(); i++) {
      AttributeKey<String> label = labels.get(i).key;
      if (label.getKey().equals(key)) {
        AttributesBuilder rest = values.toBuilder().remove(label);
        return (value == null ? rest : rest.put(label, value.toString())).build();
      }
    }
    return values;
  }

  /** Returns the series in which a metric records work that has these values. */
  Attributes on(GenAiMetric metric, Attributes plain, Attributes values) {
    if (values.isEmpty()) {
      return plain;
    }
    AttributesBuilder own = plain.toBuilder();
    for (Label label : labels) {
      String value = values.get(label.key);
      if (value != null) {
        own.put(label.key, admits(label, value) ? value : OTHER);
      }
    }
    Attributes wanted = own.build();
    if (admit(
        series.computeIfAbsent(metric, unused -> ConcurrentHashMap.newKeySet()),
        wanted,
        MAX_SERIES)) {
      return wanted;
    }
    faults.warn(
        metric.metricName()
            + " has "
            + MAX_SERIES
            + " labelled series, so new ones share "
            + OTHER
            + ".");
    for (Label label : labels) {
      own.put(label.key, OTHER);
    }
    return own.build();
  }

  private boolean admits(Label label, String value) {
    if (value.length() <= MAX_LENGTH && admit(label.values, value, MAX_VALUES)) {
      return true;
    }
    faults.warn(
        "Metrics show "
            + OTHER
            + " for some values of "
            + label.key.getKey()
            + ". A label takes "
            + MAX_VALUES
            + " values of up to "
            + MAX_LENGTH
            + " characters.");
    return false;
  }

  private static <T> boolean admit(Set<T> known, T value, int limit) {
    // The size is read first: a full set no longer changes, so the look-up that follows is final.
    boolean full = known.size() >= limit;
    boolean has = known.contains(value);
    if (has || full) {
      return has;
    }
    synchronized (known) {
      return known.contains(value) || (known.size() < limit && known.add(value));
    }
  }
}
