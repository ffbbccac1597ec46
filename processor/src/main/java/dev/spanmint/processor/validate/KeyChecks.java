package dev.spanmint.processor.validate;

import dev.spanmint.processor.check.AnnotationCheck;
import dev.spanmint.processor.model.SpanKind;
import dev.spanmint.processor.read.AnnotatedTypes;
import dev.spanmint.processor.read.AnnotationUse;
import dev.spanmint.processor.read.Compilation;
import dev.spanmint.processor.read.Declarations;
import dev.spanmint.processor.read.DeclaredMethod;
import dev.spanmint.processor.view.DeclaredAttribute;
import java.util.Optional;

/** Hands the keys and values that a type's annotations spell to the attribute check. */
public final class KeyChecks {
  private KeyChecks() {}

  /** Runs the check, which reports for itself. What it finds does not stop generation. */
  public static void run(
      Declarations declarations, Compilation compilation, AnnotationCheck check) {
    AnnotatedTypes.declarationsIn(declarations.type())
        .flatMap(element -> AnnotationUse.ours(element).stream())
        .forEach(use -> use.spanKind().ifPresent(kind -> checkValues(use, kind, check)));
    for (DeclaredMethod method : declarations.methods()) {
      for (DeclaredAttribute attribute : method.attributes()) {
        AnnotationUse use = (AnnotationUse) attribute.annotation();
        if (compilation.isSource(use.element()) && !attribute.key().isBlank()) {
          site(use, attribute.keyElement()).ifPresent(site -> checkKey(attribute, site, check));
        }
      }
    }
  }

  private static void checkKey(
      DeclaredAttribute attribute, AnnotationCheck.Site site, AnnotationCheck check) {
    attribute.type().ifPresent(type -> check.key(attribute.key(), type, site));
    if (attribute.isInherited()) {
      check.inherited(attribute.key(), site);
    }
  }

  private static void checkValues(AnnotationUse use, SpanKind kind, AnnotationCheck check) {
    for (SpanKind.Setting setting : kind.settings()) {
      String text = use.text(setting.element());
      site(use, setting.element())
          .ifPresent(site -> setting.key().ifPresent(key -> check.value(key, text, site)));
    }
  }

  private static Optional<AnnotationCheck.Site> site(AnnotationUse use, String element) {
    return use.value(element)
        .map(value -> new AnnotationCheck.Site(use.element(), use.mirror(), value));
  }
}
