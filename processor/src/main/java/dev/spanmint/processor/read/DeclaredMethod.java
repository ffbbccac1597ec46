package dev.spanmint.processor.read;

import dev.spanmint.processor.model.SpanKind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A method that has a span, with the annotations of all its declarations.
 *
 * @param spans one, unless annotations conflict
 * @param redaction the {@code @Redact} on its result
 */
public record DeclaredMethod(
    Member member,
    List<DeclaredSpan> spans,
    List<DeclaredParameter> parameters,
    DeclaredResult result,
    List<Reading> readings,
    Optional<AnnotationUse> redaction) {

  /** A {@code @ResultAttribute}. */
  public record Reading(DeclaredAttribute attribute, ResultPath path) {}

  /** Its span. */
  public DeclaredSpan span() {
    return spans.get(0);
  }

  /**
   * Whether the parameter is captured when content is. A tool shows all its arguments; elsewhere an
   * attribute, such as the model, is a setting and must not pass for the prompt or the query.
   */
  public boolean captures(DeclaredParameter parameter) {
    return parameter.isInput()
        && parameter.redaction().isEmpty()
        && (span().kind() == SpanKind.TOOL || parameter.attribute().isEmpty());
  }

  /** The attributes that its parameters and its result give. */
  public List<DeclaredAttribute> attributes() {
    return Stream.concat(
            parameters.stream().flatMap(parameter -> parameter.attribute().stream()),
            readings.stream().map(Reading::attribute))
        .toList();
  }
}
