package dev.spanmint.internal.price;

import org.jspecify.annotations.Nullable;

/**
 * When a price applies.
 *
 * @param serviceTier null for the standard tier
 * @param dailyStart the first minute of the UTC day; if later than the end, the hours span midnight
 * @param dailyEnd the first minute after the hours
 */
record Condition(@Nullable String serviceTier, long fromEpochMillis, int dailyStart, int dailyEnd) {
  static final long EVER = Long.MIN_VALUE;
  static final int MINUTES_PER_DAY = 24 * 60;

  private static final Condition ALWAYS = new Condition(null, EVER, 0, MINUTES_PER_DAY);

  Condition {
    serviceTier = Names.serviceTier(serviceTier);
  }

  static Condition always(@Nullable String serviceTier) {
    return of(serviceTier, EVER, 0, MINUTES_PER_DAY);
  }

  /** Most prices always apply, and share one instance. */
  static Condition of(@Nullable String serviceTier, long from, int dailyStart, int dailyEnd) {
    Condition condition = new Condition(serviceTier, from, dailyStart, dailyEnd);
    return condition.covers(ALWAYS) ? ALWAYS : condition;
  }

  boolean holds(@Nullable String tier, long epochMillis) {
    if (epochMillis < fromEpochMillis || !isFor(Names.serviceTier(tier))) {
      return false;
    } else if (isAllDay()) {
      return true;
    }
    int minute = Math.floorMod(Math.floorDiv(epochMillis, 60_000), MINUTES_PER_DAY);
    return dailyStart < dailyEnd
        ? minute >= dailyStart && minute < dailyEnd
        : minute >= dailyStart || minute < dailyEnd;
  }

  /** Whether this holds whenever {@code other} does. */
  boolean covers(Condition other) {
    return isFor(other.serviceTier)
        && fromEpochMillis <= other.fromEpochMillis
        && (isAllDay() || (dailyStart == other.dailyStart && dailyEnd == other.dailyEnd));
  }

  private boolean isAllDay() {
    return dailyStart == 0 && dailyEnd == MINUTES_PER_DAY;
  }

  private boolean isFor(@Nullable String tier) {
    return serviceTier == null ? tier == null : serviceTier.equalsIgnoreCase(tier);
  }
}
