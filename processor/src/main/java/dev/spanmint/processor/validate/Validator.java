package dev.spanmint.processor.validate;

import dev.spanmint.processor.read.Compilation;
import dev.spanmint.processor.read.Declarations;
import dev.spanmint.processor.read.DeclaredMethod;
import dev.spanmint.processor.read.JavaDeclaration;
import dev.spanmint.processor.read.Overrides;
import dev.spanmint.processor.view.DeclarationView;
import java.util.List;
import javax.lang.model.element.TypeElement;

/** Applies the rules to one type, and adds all that is wrong to a report. */
public final class Validator {
  private final Compilation compilation;
  private final Overrides overrides;
  private final Report report;

  /** A validator that adds to the report. */
  public Validator(Compilation compilation, Overrides overrides, Report report) {
    this.compilation = compilation;
    this.overrides = overrides;
    this.report = report;
  }

  /**
   * Checks the parts of a Kotlin class that Java cannot see, and that the other rules would miss.
   */
  public void checkKotlin(TypeElement type) {
    new KotlinRules(type, compilation, report).check();
  }

  /** Checks a type that declares spans. */
  public void checkTraced(Declarations declarations) {
    SpanRules spans = new SpanRules(report);
    DeclarationView type = new JavaDeclaration(declarations.type());
    spans.checkType(type, declarations.unclearEntries(), declarations.takenEntries());
    declarations.methods().forEach(method -> spans.check(method, type));
    if (!declarations.isManual()) {
      new WrapperRules(declarations, compilation, report).check();
    }
    AttributeRules attributes = new AttributeRules(report);
    for (DeclaredMethod method : declarations.methods()) {
      attributes.check(method);
    }
    new PlacementRules(declarations.type(), declarations.methods(), overrides, report).check();
    DependencyRules.check(declarations, compilation, report);
  }

  /** Checks a type that declares no span, on which most annotations would do nothing. */
  public void checkUntraced(TypeElement type) {
    new PlacementRules(type, List.of(), overrides, report).check();
  }

  /** Checks an {@code @AttributeSet}. */
  public void checkAttributeSet(TypeElement type) {
    AttributeSetRules.check(type, compilation, report);
  }
}
