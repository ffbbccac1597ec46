package dev.spanmint.processor.read;

import dev.spanmint.processor.view.DeclaredAttribute;
import dev.spanmint.processor.view.DeclaredSpan;
import dev.spanmint.processor.view.MethodView;
import dev.spanmint.processor.view.ReadingView;
import java.util.List;
import java.util.Optional;

/**
 * A method that has a span, with the annotations of all its declarations.
 *
 * @param spans one, unless annotations conflict
 */
public record DeclaredMethod(
    Member member,
    List<DeclaredSpan> spans,
    List<DeclaredParameter> parameters,
    DeclaredResult result,
    List<Reading> readings)
    implements MethodView {

  /** A {@code @ResultAttribute}. */
  public record Reading(DeclaredAttribute attribute, ResultPath path) implements ReadingView {
    @Override
    public List<JavaDeclaration> redactedSteps() {
      return path.steps().stream()
          .filter(Property::readsRedacted)
          .map(JavaDeclaration::new)
          .toList();
    }

    @Override
    public List<JavaDeclaration> doubtfulSteps() {
      return path.steps().stream()
          .filter(step -> !Property.readsRedacted(step) && DataClasses.hidesRedactionOf(step))
          .map(JavaDeclaration::new)
          .toList();
    }

    @Override
    public Optional<DeadEnd> deadEnd() {
      return path.deadEnd();
    }
  }

  @Override
  public boolean isVoid() {
    return result.isVoid();
  }
}
