package dev.spanmint.internal.price;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the resolver's answers in a fixed, two-way table, so a hit takes no lock and allocates
 * no key. Threads race on purpose: entries are immutable, and a lost one is resolved again.
 */
final class TariffCache {
  static final int SLOTS = 1024;

  private record Entry(
      String provider, @Nullable String request, @Nullable String response, Tariff tariff) {}

  private final @Nullable Entry[] entries = new Entry[SLOTS];
  private final Resolver resolver;

  TariffCache(Resolver resolver) {
    this.resolver = resolver;
  }

  Tariff get(String provider, @Nullable String request, @Nullable String response) {
    if (isTooLong(provider) || isTooLong(request) || isTooLong(response)) {
      return Tariff.UNKNOWN;
    }
    int hash = (provider.hashCode() * 31 + Objects.hashCode(request)) * 31;
    hash += Objects.hashCode(response);
    int first = ((hash * 0x9E3779B9) >>> 16) & (SLOTS - 2);
    for (int slot = first; slot <= first + 1; slot++) {
      Entry entry = entries[slot];
      if (entry != null
          && Objects.equals(entry.response, response)
          && Objects.equals(entry.request, request)
          && entry.provider.equals(provider)) {
        return entry.tariff;
      }
    }
    Tariff tariff = resolver.resolve(provider, request, response);
    entries[first + 1] = entries[first];
    entries[first] = new Entry(provider, request, response, tariff);
    return tariff;
  }

  private static boolean isTooLong(@Nullable String name) {
    return name != null && name.length() > Names.MAX_LENGTH;
  }
}
