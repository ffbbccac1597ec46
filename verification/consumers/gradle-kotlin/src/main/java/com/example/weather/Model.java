package com.example.weather;

import dev.spanmint.Spanmint;
import dev.spanmint.annotations.Chat;
import dev.spanmint.annotations.ResultAttribute;

/** Stands in for a call to a model. */
public class Model {
  /** Kotlin is compiled first, so only Java can name a wrapper of the same module. */
  public static Model traced(Spanmint spanmint) {
    return new TracedModel(spanmint);
  }

  @Chat(provider = "anthropic", model = "claude-sonnet-5")
  @ResultAttribute(key = "gen_ai.usage.input_tokens", from = "inputTokens")
  @ResultAttribute(key = "gen_ai.usage.output_tokens", from = "outputTokens")
  public Reply complete(String prompt) {
    return new Reply(prompt, 512, 41);
  }
}
