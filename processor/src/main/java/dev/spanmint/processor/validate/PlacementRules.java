package dev.spanmint.processor.validate;

import dev.spanmint.annotations.AttributeSet;
import dev.spanmint.annotations.ManualSpans;
import dev.spanmint.annotations.Redact;
import dev.spanmint.processor.kotlin.KotlinClass;
import dev.spanmint.processor.read.AnnotatedTypes;
import dev.spanmint.processor.read.AnnotationUse;
import dev.spanmint.processor.read.DataClasses;
import dev.spanmint.processor.read.DeclarationReader;
import dev.spanmint.processor.read.DeclaredMethod;
import dev.spanmint.processor.read.Overrides;
import dev.spanmint.processor.read.Property;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;

/** Reports annotations that would have no effect where they stand. */
final class PlacementRules {
  private final TypeElement type;
  private final Overrides overrides;
  private final Report report;
  private final Set<Element> traced = new HashSet<>();
  private final Set<Element> properties = new HashSet<>();

  PlacementRules(
      TypeElement type, List<DeclaredMethod> methods, Overrides overrides, Report report) {
    this.overrides = overrides;
    this.type = type;
    this.report = report;
    for (DeclaredMethod method : methods) {
      traced.add(method.member().method());
      traced.addAll(method.member().method().getParameters());
    }
    Property.of(type).forEach(property -> properties.addAll(property.declarations()));
    properties.addAll(DataClasses.propertyDeclarations(type));
  }

  void check() {
    AnnotatedTypes.declarationsIn(type)
        .filter(element -> !traced.contains(element))
        .flatMap(element -> AnnotationUse.ours(element).stream())
        .filter(use -> use.spanKind().isEmpty() && !use.is(AttributeSet.class))
        .filter(use -> !(use.is(Redact.class) && properties.contains(use.element())))
        .forEach(this::check);
  }

  private void check(AnnotationUse use) {
    Element element = use.element();
    if (use.is(ManualSpans.class)) {
      if (!DeclarationReader.declaresSpans(type)) {
        Unread.NO_SPANS_IN_TYPE.report(use, report);
      }
    } else if (element.getKind().isField()) {
      Unread why = KotlinClass.of(type).isPresent() ? Unread.KOTLIN_PROPERTY : Unread.JAVA_FIELD;
      why.report(use, report);
    } else if (isConstructorParameter(element)) {
      Unread.CONSTRUCTOR.report(use, report);
    } else if (!overrides.giveEffectTo(use)) {
      Unread.NO_SPAN.report(use, report);
    }
  }

  private static boolean isConstructorParameter(Element element) {
    Element around = element.getEnclosingElement();
    return around != null && around.getKind() == ElementKind.CONSTRUCTOR;
  }
}
