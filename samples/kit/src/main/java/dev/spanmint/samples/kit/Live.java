package dev.spanmint.samples.kit;

import java.util.Optional;

/** The choice between the real Anthropic API and a {@link StandIn}. */
public final class Live {
  private Live() {}

  /**
   * Returns the key for the real API if the system property {@code live} is true, and otherwise
   * nothing. Says which on standard error.
   */
  public static Optional<String> key() {
    if (!Boolean.getBoolean("live")) {
      System.err.println(
          "Talking to a scripted stand-in for the Messages API on loopback."
              + " For the real one, add -Dlive and set ANTHROPIC_API_KEY.");
      return Optional.empty();
    }
    String key = System.getenv().getOrDefault("ANTHROPIC_API_KEY", "");
    if (key.isBlank()) {
      throw new IllegalStateException("-Dlive needs a key in ANTHROPIC_API_KEY");
    }
    System.err.println("Talking to the real Anthropic API. These calls are billed.");
    return Optional.of(key);
  }
}
