package dev.spanmint;

import org.jspecify.annotations.Nullable;

/**
 * Guesses how many tokens a text has, for calls that report no usage. It sees content whether or
 * not content is captured; only its counts are recorded.
 */
@FunctionalInterface
public interface TokenEstimator {
  /** Returns the tokens in one piece of a prompt or a reply. */
  long estimate(@Nullable String model, CharSequence text);

  /** Returns an estimator that counts four ASCII characters, or one other character, as a token. */
  static TokenEstimator simple() {
    return (model, text) -> (text.codePoints().mapToLong(c -> c < 128 ? 1 : 4).sum() + 3) / 4;
  }
}
