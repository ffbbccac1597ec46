package dev.spanmint.processor.read;

import dev.spanmint.annotations.Redact;
import dev.spanmint.processor.view.DeclaredAttribute;
import dev.spanmint.processor.view.DeclaredSpan;
import dev.spanmint.processor.view.MethodView;
import dev.spanmint.processor.view.ReadingView;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;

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
      return path.steps().stream().filter(Reading::isRedacted).map(JavaDeclaration::new).toList();
    }

    @Override
    public List<JavaDeclaration> doubtfulSteps() {
      return path.steps().stream()
          .filter(step -> !isRedacted(step) && DataClasses.hidesRedactionOf(step))
          .map(JavaDeclaration::new)
          .toList();
    }

    @Override
    public Optional<DeadEnd> deadEnd() {
      return path.deadEnd();
    }

    private static boolean isRedacted(Element step) {
      if (step.getKind() != ElementKind.METHOD && step.getKind() != ElementKind.FIELD) {
        return false;
      }
      return AnnotationUse.find(step, Redact.class).isPresent()
          || Property.of(Mirrors.owner(step)).stream()
              .anyMatch(
                  property -> property.declarations().contains(step) && property.isRedacted());
    }
  }

  @Override
  public boolean isVoid() {
    return result.isVoid();
  }
}
