package dev.spanmint.internal.price;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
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
    checkChain("alias", alias, model, name -> aliased(provider, name));
    tariffs.remove(List.of(provider, alias));
    aliases.put(List.of(provider, alias), model);
  }

  void putParent(String provider, String parent) {
    checkChain("provider", provider, parent, this::parent);
    parents.put(provider, parent);
  }

  private static void checkChain(
      String kind, String start, String target, Function<String, @Nullable String> next) {
    int links = 0;
    for (String name = target; name != null; name = next.apply(name)) {
      boolean circle = name.equals(start);
      links++;
      if (circle || links > Resolver.MAX_CHAIN) {
        String end = circle ? "back to itself" : "through over " + Resolver.MAX_CHAIN + " names";
        throw new IllegalArgumentException(
            "the " + kind + " " + Json.quote(start) + " leads " + end);
      }
    }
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
