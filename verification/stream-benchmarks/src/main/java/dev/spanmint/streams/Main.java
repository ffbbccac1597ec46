package dev.spanmint.streams;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Supplier;

/** Prints what tracing adds to each framework's stream. The two sides take turns. */
public final class Main {
  private static final int SHORT_CALLS = 5_000;
  private static final int WARM_UP_ROUNDS = 10;
  private static final int ROUNDS = 21;
  private static final int CALLS_IN_A_ROUND = 20;

  private Main() {}

  /** Takes no arguments. */
  public static void main(String[] args) throws IOException {
    try (StandIn provider = new StandIn();
        Application untraced = new Application(provider.url(), false);
        Application traced = new Application(provider.url(), true)) {
      Map<String, Supplier<String>> plain = untraced.calls();
      System.out.println(
          "| A stream of 1,000 chunks | Without Spanmint | With it, as a ratio | Its quartiles |");
      System.out.println("|---|---|---|---|");
      traced
          .calls()
          .forEach((name, call) -> compare(name, provider, requireNonNull(plain.get(name)), call));
    }
    System.exit(0); // OkHttp's threads would keep the JVM for a minute.
  }

  private static void compare(
      String name, StandIn provider, Supplier<String> untraced, Supplier<String> traced) {
    // Long streams alone are too few calls for the JIT compiler to reach what runs once in each.
    String word = provider.stream(1);
    for (int i = 0; i < SHORT_CALLS; i++) {
      nanos(untraced, word);
      nanos(traced, word);
    }
    String text = provider.stream(1_000);
    double[] millis = new double[ROUNDS];
    double[] ratios = new double[ROUNDS];
    for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      long without = 0;
      long with = 0;
      for (int i = 0; i < CALLS_IN_A_ROUND; i++) {
        without += nanos(untraced, text);
        with += nanos(traced, text);
      }
      if (round >= 0) {
        millis[round] = without / 1e6 / CALLS_IN_A_ROUND;
        ratios[round] = (double) with / without;
      }
    }
    Arrays.sort(millis);
    Arrays.sort(ratios);
    System.out.printf(
        "| %s | %.1f ms | %.2f | %.2f to %.2f |%n",
        name, millis[ROUNDS / 2], ratios[ROUNDS / 2], ratios[ROUNDS / 4], ratios[ROUNDS * 3 / 4]);
  }

  private static long nanos(Supplier<String> call, String expected) {
    long start = System.nanoTime();
    String answer = call.get();
    long nanos = System.nanoTime() - start;
    if (!answer.equals(expected)) {
      throw new IllegalStateException("The stream gave " + answer.length() + " characters.");
    }
    return nanos;
  }
}
