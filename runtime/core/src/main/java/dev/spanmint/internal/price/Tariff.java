package dev.spanmint.internal.price;

import dev.spanmint.ModelPrice;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All the prices of one model. The last whose condition holds is the one that applies. */
final class Tariff {
  static final Tariff UNKNOWN = new Tariff(List.of());

  private final Price[] prices;

  Tariff(List<Price> prices) {
    this.prices = prices.toArray(new Price[0]);
  }

  static Tariff of(ModelPrice price) {
    List<Price> prices = new ArrayList<>();
    prices.add(price(null, price));
    price.serviceTiers().forEach((tier, tierPrice) -> prices.add(price(tier.strip(), tierPrice)));
    return new Tariff(prices);
  }

  private static Price price(@Nullable String serviceTier, ModelPrice price) {
    SortedMap<Long, Map<Rate, Double>> longContext = new TreeMap<>();
    price.longContext().forEach((start, above) -> longContext.put(start, rates(above)));
    return new Price(Condition.always(serviceTier), rates(price), longContext);
  }

  private static Map<Rate, Double> rates(ModelPrice price) {
    Map<Rate, Double> rates = new EnumMap<>(Rate.class);
    rates.put(Rate.INPUT, price.input());
    rates.put(Rate.OUTPUT, price.output());
    price.cacheRead().ifPresent(dollars -> rates.put(Rate.CACHE_READ, dollars));
    price.cacheWrite().ifPresent(dollars -> rates.put(Rate.CACHE_WRITE, dollars));
    price.cacheWrite1h().ifPresent(dollars -> rates.put(Rate.CACHE_WRITE_1H, dollars));
    price.audioInput().ifPresent(dollars -> rates.put(Rate.AUDIO_INPUT, dollars));
    price.audioOutput().ifPresent(dollars -> rates.put(Rate.AUDIO_OUTPUT, dollars));
    price.webSearch().ifPresent(dollars -> rates.put(Rate.WEB_SEARCH, dollars));
    return rates;
  }

  double cost(@Nullable String serviceTier, long startEpochMillis, Usage usage) {
    for (int i = prices.length - 1; i >= 0; i--) {
      if (prices[i].condition.holds(serviceTier, startEpochMillis)) {
        return prices[i].cost(usage);
      }
    }
    return Double.NaN;
  }
}
