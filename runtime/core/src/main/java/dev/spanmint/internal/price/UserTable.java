package dev.spanmint.internal.price;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prices from code or a file. A name is either a model or an alias: the later entry stands. */
final class UserTable implements PriceTable {
  private final Map<List<String>, Tariff> tariffs = new HashMap<>();
  private final Map<List<String>, String> aliases = new HashMap<>();
  private final Map<String, String> parents = new HashMap<>();

  void putTariff(String provider, String model, Tariff tariff) {
    aliases.remove(List.of(provider, model));
    tariffs.put(List.of(provider, model), tariff);
  }

  void putAlias(String provider, String alias, String model) {
    for (String name = model; name != null; name = aliased(provider, name)) {
      if (name.equals(alias)) {
        throw new IllegalArgumentException(
            "the alias " + Json.quote(alias) + " leads back to itself");
      }
    }
    tariffs.remove(List.of(provider, alias));
    aliases.put(List.of(provider, alias), model);
  }

  void putParent(String provider, String parent) {
    for (String name = parent; name != null; name = parent(name)) {
      if (name.equals(provider)) {
        throw new IllegalArgumentException(
            "the provider " + Json.quote(provider) + " extends itself");
      }
    }
    parents.put(provider, parent);
  }

  UserTable copy() {
    UserTable copy = new UserTable();
    copy.tariffs.putAll(tariffs);
    copy.aliases.putAll(aliases);
    copy.parents.putAll(parents);
    return copy;
  }

  @Override
  public @Nullable Tariff tariff(String provider, String model) {
    return tariffs.get(List.of(provider, model));
  }

  @Override
  public @Nullable String aliased(String provider, String alias) {
    return aliases.get(List.of(provider, alias));
  }

  @Override
  public @Nullable String parent(String provider) {
    return parents.get(provider);
  }
}
