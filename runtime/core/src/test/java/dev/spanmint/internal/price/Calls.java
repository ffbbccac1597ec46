package dev.spanmint.internal.price;

import java.time.Instant;

/** Short ways to describe a call. */
final class Calls {
  static final long NOW = at("2026-12-31T12:00:00Z");

  private Calls() {}

  static long at(String instant) {
    return Instant.parse(instant).toEpochMilli();
  }

  static Usage tokens(long input, long output) {
    return new Usage(input, output, 0, 0, 0, 0, 0, 0);
  }

  /** The cost of a million input tokens' worth of small calls: the model's input rate. */
  static double inputRate(Prices prices, String provider, String request, String response) {
    double cost = prices.cost(provider, request, response, null, NOW, tokens(1000, 0));
    return Math.rint(cost * 1e9) / 1e6;
  }
}
