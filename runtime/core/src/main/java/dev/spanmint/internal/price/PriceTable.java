package dev.spanmint.internal.price;

import org.jspecify.annotations.Nullable;

/** One source of prices. Names are exact, in the form that {@link Names} gives them. */
interface PriceTable {
  @Nullable Tariff tariff(String provider, String model);

  /** Returns the model that {@code alias} stands for. */
  @Nullable String aliased(String provider, String alias);

  /** Returns the provider whose prices apply where {@code provider} has none of its own. */
  @Nullable String parent(String provider);
}
