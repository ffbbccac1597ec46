package dev.spanmint.internal.price;

import java.util.EnumMap;
import java.util.Map;
import java.util.SortedMap;

/** The rates that apply under one condition, by the size of the call's input. */
final class Price {
  final Condition condition;
  private final Rates base;
  private final long[] starts;
  private final Rates[] longContext;

  Price(Condition condition, Map<Rate, Double> base, SortedMap<Long, Map<Rate, Double>> above) {
    this.condition = condition;
    this.base = new Rates(base);
    starts = new long[above.size()];
    longContext = new Rates[above.size()];
    int i = 0;
    for (Map.Entry<Long, Map<Rate, Double>> step : above.entrySet()) {
      starts[i] = step.getKey();
      longContext[i++] = longContextRates(base, step.getKey(), step.getValue());
    }
  }

  /** A forgotten rate would silently bill cached tokens in full, so it is refused. */
  private static Rates longContextRates(
      Map<Rate, Double> base, long start, Map<Rate, Double> listed) {
    Map<Rate, Double> rates = new EnumMap<>(base);
    for (Rate rate : base.keySet()) {
      if (rate != Rate.WEB_SEARCH && !listed.containsKey(rate)) {
        throw new IllegalArgumentException(
            "the price above " + start + " tokens needs its own \"" + rate + "\" rate");
      }
    }
    rates.putAll(listed);
    return new Rates(rates);
  }

  double cost(Usage usage) {
    for (int i = starts.length - 1; i >= 0; i--) {
      if (usage.inputTokens() > starts[i]) {
        return longContext[i].cost(usage);
      }
    }
    return base.cost(usage);
  }
}
