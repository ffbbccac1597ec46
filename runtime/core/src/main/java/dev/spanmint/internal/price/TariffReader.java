package dev.spanmint.internal.price;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Reads one model's entry in a price file: a price, or a list of prices. */
final class TariffReader {
  private static final int MAX_PRICES = 1000;
  private static final long MILLIS_PER_DAY = 86_400_000;

  private TariffReader() {}

  static Tariff read(Json model) {
    if (model.oneOrMore().size() > MAX_PRICES) {
      throw model.mistake("a model can have at most " + MAX_PRICES + " prices");
    }
    List<Price> prices = new ArrayList<>();
    for (Json entry : model.oneOrMore()) {
      Price price = price(entry);
      for (Price earlier : prices) {
        if (price.condition.covers(earlier.condition)) {
          throw entry.mistake(
              "this price hides an earlier one, since the last that applies is used."
                  + " List the oldest and most general price first");
        }
      }
      prices.add(price);
    }
    return new Tariff(prices);
  }

  private static Price price(Json price) {
    String serviceTier = null;
    long from = Condition.EVER;
    int[] hours = {0, Condition.MINUTES_PER_DAY};
    Map<Rate, Double> rates = new EnumMap<>(Rate.class);
    SortedMap<Long, Map<Rate, Double>> longContext = new TreeMap<>();
    for (Json member : price.members()) {
      switch (member.key()) {
        case "service_tier" -> serviceTier = serviceTier(member);
        case "from" -> from = date(member).toEpochDay() * MILLIS_PER_DAY;
        case "hours_utc" -> hours = hours(member);
        case "long_context" -> readLongContext(member, longContext);
        default -> readRate(member, rates, "long_context, service_tier, from, hours_utc");
      }
    }
    try {
      return new Price(new Condition(serviceTier, from, hours[0], hours[1]), rates, longContext);
    } catch (IllegalArgumentException e) {
      throw price.mistake(e);
    }
  }

  private static String serviceTier(Json value) {
    String name = value.string().strip();
    value.expect(name.matches("[\\w-]+"), "a name such as \"batch\"");
    return name;
  }

  private static void readLongContext(Json steps, Map<Long, Map<Rate, Double>> longContext) {
    for (Json step : steps.oneOrMore()) {
      long above = 0;
      Map<Rate, Double> rates = new EnumMap<>(Rate.class);
      for (Json member : step.members()) {
        if (member.key().equals("above")) {
          double tokens = member.number();
          member.expect(tokens >= 1 && tokens % 1 == 0, "a positive whole number of tokens");
          above = (long) tokens;
        } else {
          readRate(member, rates, "above");
        }
      }
      if (above == 0) {
        throw step.mistake(
            "a long-context price needs \"above\", the input tokens it starts after");
      }
      if (longContext.put(above, rates) != null) {
        throw step.mistake("there are two prices above " + above + " tokens");
      }
    }
  }

  private static void readRate(Json member, Map<Rate, Double> rates, String otherKeys) {
    for (Rate rate : Rate.values()) {
      if (rate.toString().equals(member.key())) {
        try {
          rates.put(rate, rate.checked(member.number()));
          return;
        } catch (IllegalArgumentException e) {
          throw member.mistake(e);
        }
      }
    }
    throw member.unknownKey(
        Arrays.stream(Rate.values()).map(rate -> rate + ", ").collect(Collectors.joining())
            + otherKeys);
  }

  /** Avoids {@code LocalDate.parse}, whose formatters are slow to load for a first priced call. */
  static LocalDate date(Json value) {
    String text = value.string().strip();
    value.expect(text.matches("\\d{4}-\\d\\d-\\d\\d"), "a date such as \"2026-12-31\"");
    try {
      return LocalDate.of(
          Integer.parseInt(text, 0, 4, 10),
          Integer.parseInt(text, 5, 7, 10),
          Integer.parseInt(text, 8, 10, 10));
    } catch (DateTimeException e) {
      throw value.mistake(Json.quote(text) + " is not a date: " + e.getMessage());
    }
  }

  private static int[] hours(Json value) {
    String text = value.string().strip();
    String time = "([01]\\d|2[0-3]):[0-5]\\d";
    value.expect(text.matches(time + "-(24:00|" + time + ")"), "hours such as \"00:30-16:30\"");
    int[] hours = {minuteOfDay(text, 0), minuteOfDay(text, 6)};
    value.expect(hours[0] != hours[1], "hours that end at another time than they start");
    return hours;
  }

  private static int minuteOfDay(String text, int at) {
    return Integer.parseInt(text, at, at + 2, 10) * 60 + Integer.parseInt(text, at + 3, at + 5, 10);
  }
}
