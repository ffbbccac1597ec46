package dev.spanmint.internal.usage;

import dev.spanmint.internal.faults.Faults;

/** Amounts of money. They are summed as whole picodollars, so that order makes no difference. */
public final class Dollars {
  private static final double PICO = 1e12;

  private Dollars() {}

  /** Reads an attribute's value. What is no number is NaN, and so no amount. */
  public static double of(Object value) {
    return value instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  /** Tells whether a cost or a budget that the application gave can be used, and logs it if not. */
  public static boolean isAmount(double dollars, String what, Faults faults) {
    boolean valid = dollars >= 0 && Double.isFinite(dollars);
    if (!valid) {
      faults.warn("A " + what + " that is negative, NaN or infinite was ignored.");
    }
    return valid;
  }

  static double toPico(double dollars) {
    return Math.rint(dollars * PICO);
  }

  static double fromPico(double picodollars) {
    return picodollars / PICO;
  }
}
