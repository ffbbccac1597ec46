package dev.spanmint.processor.view;

import dev.spanmint.annotations.Redact;
import dev.spanmint.processor.model.SpanDeclaration;
import dev.spanmint.processor.model.SpanKind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A method that has a span, with the annotations of all its declarations. */
public interface MethodView {
  /** The method itself. */
  MemberView member();

  /** One, unless annotations conflict. */
  List<DeclaredSpan> spans();

  /** Its parameters, without a suspend function's continuation. */
  List<? extends ParameterView> parameters();

  /** Its {@code @ResultAttribute}s. */
  List<? extends ReadingView> readings();

  /** Whether the span sees no value at all. */
  boolean isVoid();

  /** Those of its parameters, then those of its result. */
  default List<DeclaredAttribute> attributes() {
    return Stream.concat(
            parameters().stream().flatMap(parameter -> parameter.attribute().stream()),
            readings().stream().map(ReadingView::attribute))
        .toList();
  }

  /** Its span. */
  default DeclaredSpan span() {
    return spans().get(0);
  }

  /** The {@code @Redact} on its result. */
  default Optional<AnnotationView> redaction() {
    return DeclarationView.nearest(member().lineage(), Redact.class.getName());
  }

  /** A framework's name for the tool, where it differs from the span's. */
  default Optional<String> knownAs() {
    SpanDeclaration span = span().declaration();
    return member()
        .frameworkToolName()
        .filter(
            name -> span.kind() == SpanKind.TOOL && !name.equals(span.value("name").orElse("")));
  }

  /**
   * Whether the parameter is captured when content is. A tool shows all its arguments; elsewhere an
   * attribute, such as the model, is a setting and must not pass for the prompt or the query.
   */
  default boolean captures(ParameterView parameter) {
    return parameter.isInput()
        && parameter.redaction().isEmpty()
        && (span().kind() == SpanKind.TOOL || parameter.attribute().isEmpty());
  }
}
