package dev.spanmint.processor.model;

import java.util.Map;
import java.util.Optional;

/**
 * A span annotation, with inheritance and default names applied.
 *
 * @param values by element name; an element that says nothing is absent
 */
public record SpanDeclaration(SpanKind kind, Map<String, String> values) {
  public SpanDeclaration {
    values = Map.copyOf(values);
  }

  /** The value of one of the annotation's elements. */
  public Optional<String> value(String element) {
    return Optional.ofNullable(values.get(element));
  }
}
