package dev.spanmint.internal.price;

/** Something that a provider charges for. */
public enum Rate {
  INPUT("input"),
  OUTPUT("output"),
  CACHE_READ("cache_read"),
  CACHE_WRITE("cache_write"),
  CACHE_WRITE_1H("cache_write_1h"),
  AUDIO_INPUT("audio_input"),
  AUDIO_OUTPUT("audio_output"),
  WEB_SEARCH("web_search_per_1000");

  private static final int MAX_DOLLARS = 1_000_000;

  private final String key;

  Rate(String key) {
    this.key = key;
  }

  /** Returns {@code dollars}, or throws if it cannot be this rate. */
  public double checked(double dollars) {
    if (!(dollars >= 0 && dollars <= MAX_DOLLARS)) {
      throw new IllegalArgumentException(
          "the " + key + " rate must be from 0 to " + MAX_DOLLARS + " dollars, not " + dollars);
    }
    if (dollars > 0 && femtodollars(dollars) == 0) {
      throw new IllegalArgumentException(
          "the " + key + " rate " + dollars + " is too small: rates keep nine decimal places");
    }
    return dollars;
  }

  /** Converts a listed rate to the price of one token or search, in 10^-15 dollars. */
  long femtodollars(double dollars) {
    long billionths = Math.round(dollars * 1e9);
    return this == WEB_SEARCH ? billionths * 1000 : billionths;
  }

  /** Returns this rate's key in a price file. */
  @Override
  public String toString() {
    return key;
  }
}
