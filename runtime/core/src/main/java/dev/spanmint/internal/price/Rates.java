package dev.spanmint.internal.price;

import java.math.BigDecimal;
import java.util.Map;

/**
 * One set of rates, and the arithmetic of a bill. Rates are whole femtodollars, so a bill is an
 * exact integer until its one, correctly rounded, division.
 */
final class Rates {
  private static final long ABSENT = -1;
  private static final int FEMTO_SCALE = 15;
  private static final double FEMTODOLLARS_PER_DOLLAR = 1e15;

  /** Below this, about nine dollars, a double holds every integer. */
  private static final double EXACT_LIMIT = 0x1p53;

  private final long input;
  private final long output;
  private final long cacheRead;
  private final long cacheWrite;
  private final long cacheWrite1h;
  private final long audioInput;
  private final long audioOutput;
  private final long webSearch;

  /** Takes rates in dollars, as listed. A part with no rate of its own takes its parent's. */
  Rates(Map<Rate, Double> listed) {
    if (!listed.containsKey(Rate.INPUT)) {
      throw new IllegalArgumentException("a price needs an \"input\" rate");
    }
    input = rate(listed, Rate.INPUT, ABSENT);
    output = rate(listed, Rate.OUTPUT, ABSENT);
    cacheRead = rate(listed, Rate.CACHE_READ, input);
    cacheWrite = rate(listed, Rate.CACHE_WRITE, input);
    cacheWrite1h = rate(listed, Rate.CACHE_WRITE_1H, cacheWrite);
    audioInput = rate(listed, Rate.AUDIO_INPUT, input);
    audioOutput = rate(listed, Rate.AUDIO_OUTPUT, output);
    webSearch = rate(listed, Rate.WEB_SEARCH, ABSENT);
  }

  private static long rate(Map<Rate, Double> listed, Rate rate, long otherwise) {
    Double dollars = listed.get(rate);
    return dollars == null ? otherwise : rate.femtodollars(dollars);
  }

  /** Returns the dollars that a possible usage costs, or NaN if these rates cannot tell. */
  double cost(Usage usage) {
    long audioIn = audioInput == input ? 0 : usage.audioInputTokens();
    long audioOut = audioOutput == output ? 0 : usage.audioOutputTokens();
    long read = cacheRead == input ? 0 : usage.cacheReadTokens();
    long written = cacheWrite == input && cacheWrite1h == input ? 0 : usage.cacheWriteTokens();
    long written1h = Math.min(written, usage.cacheWrite1hTokens());
    long written5m = written - written1h;
    long plainIn = usage.inputTokens() - read - written - audioIn;
    long plainOut = usage.outputTokens() - audioOut;
    long searches = usage.webSearches();

    // Usage does not say how much of the audio was cached, and the bill depends on it.
    boolean overlaps = audioIn > 0 && read + written > 0;
    if (overlaps || (plainOut > 0 && output == ABSENT) || (searches > 0 && webSearch == ABSENT)) {
      return Double.NaN;
    }

    double femtodollars =
        (double) plainIn * (double) input
            + (double) read * (double) cacheRead
            + (double) written5m * (double) cacheWrite
            + (double) written1h * (double) cacheWrite1h
            + (double) audioIn * (double) audioInput
            + (double) plainOut * (double) output
            + (double) audioOut * (double) audioOutput
            + (double) searches * (double) webSearch;
    if (femtodollars < EXACT_LIMIT) {
      return femtodollars / FEMTODOLLARS_PER_DOLLAR;
    }
    return dollars(plainIn, input)
        .add(dollars(read, cacheRead))
        .add(dollars(written5m, cacheWrite))
        .add(dollars(written1h, cacheWrite1h))
        .add(dollars(audioIn, audioInput))
        .add(dollars(plainOut, output))
        .add(dollars(audioOut, audioOutput))
        .add(dollars(searches, webSearch))
        .doubleValue();
  }

  private static BigDecimal dollars(long count, long femtodollars) {
    return BigDecimal.valueOf(femtodollars, FEMTO_SCALE).multiply(BigDecimal.valueOf(count));
  }
}
