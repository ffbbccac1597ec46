package dev.spanmint.processor.check;

import static dev.spanmint.processor.check.Finding.quote;

import dev.spanmint.processor.conventions.Registry;
import java.util.Optional;

/** The ways to ask for a key on many spans, and the keys for which the runtime refuses that. */
public enum Inheritance {
  ANNOTATION("be inherited", "Remove inherited = true"),
  CALL("be inherited", "Use set on the one span that it belongs to"),
  METRIC_LABEL("label metrics", "Use an inherited key of your own, such as a tenant's id");

  private final String purpose;
  private final String fix;

  Inheritance(String purpose, String fix) {
    this.purpose = purpose;
    this.fix = fix;
  }

  Optional<Finding> check(String key) {
    return obstacle(key)
        .map(
            obstacle ->
                new Finding(
                    Tag.NOT_INHERITABLE,
                    "%s %s, so it cannot %s. %s.".formatted(quote(key), obstacle, purpose, fix)));
  }

  private static Optional<String> obstacle(String key) {
    if (Registry.get().isContent(key)) {
      return Optional.of("is content");
    }
    return Registry.get().isOfOneSpan(key)
        ? Optional.of("describes one span alone")
        : Optional.empty();
  }
}
