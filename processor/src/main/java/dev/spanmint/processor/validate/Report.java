package dev.spanmint.processor.validate;

import dev.spanmint.processor.check.AnnotationCheck;
import dev.spanmint.processor.check.LateMessages;
import dev.spanmint.processor.check.ValueMessages;
import dev.spanmint.processor.read.AnnotationUse;
import dev.spanmint.processor.read.Compilation;
import dev.spanmint.processor.read.JavaDeclaration;
import dev.spanmint.processor.read.Mirrors;
import dev.spanmint.processor.view.AnnotationView;
import dev.spanmint.processor.view.DeclarationView;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** The problems of one type. They are held back, since the type may have to wait for a round. */
public final class Report implements Problems {
  private final TypeElement type;
  private final Compilation compilation;
  private final List<Entry> entries = new ArrayList<>();

  private record Entry(
      Problem problem,
      String text,
      Element element,
      @Nullable AnnotationMirror annotation,
      @Nullable AnnotationValue value) {}

  /** An empty report. */
  public Report(TypeElement type, Compilation compilation) {
    this.type = type;
    this.compilation = compilation;
  }

  /** Adds a problem at a declaration. */
  public void add(Problem problem, Element element, String text) {
    add(new Entry(problem, text, element, null, null));
  }

  @Override
  public void add(Problem problem, DeclarationView declaration, String text) {
    add(problem, JavaDeclaration.elementOf(declaration), text);
  }

  @Override
  public void add(Problem problem, AnnotationView view, String text) {
    AnnotationUse use = (AnnotationUse) view;
    add(new Entry(problem, text, use.element(), use.mirror(), null));
  }

  @Override
  public void add(Problem problem, AnnotationView view, String element, String text) {
    AnnotationUse use = (AnnotationUse) view;
    add(new Entry(problem, text, use.element(), use.mirror(), use.value(element).orElse(null)));
  }

  private void add(Entry entry) {
    if (entry.problem().level() == Diagnostic.Kind.WARNING && isSuppressed(entry)) {
      return;
    }
    // A class file has no lines to point at.
    entries.add(
        compilation.isSource(entry.element())
            ? entry
            : new Entry(entry.problem(), entry.text(), type, null, null));
  }

  /** Whether there is no error. */
  public boolean isClean() {
    return entries.stream().noneMatch(entry -> entry.problem().level() == Diagnostic.Kind.ERROR);
  }

  /** Whether a wrapper that traces nothing would compile in spite of the errors. */
  public boolean allowsStandIn() {
    return entries.stream().noneMatch(entry -> entry.problem().barsAnyWrapper());
  }

  /**
   * Prints the problems.
   *
   * @param printed what was said already, since subtypes inherit mistakes; it is added to
   * @param late takes the messages, if the compiler should go on to the method bodies
   */
  public void print(
      ProcessingEnvironment environment, Set<String> printed, Optional<LateMessages> late) {
    for (Entry entry : entries) {
      String message = "[" + entry.problem().label() + "] " + entry.text();
      String place = compilation.elements().getPackageOf(entry.element()) + " ";
      if (printed.add(place + Mirrors.describe(entry.element()) + message)
          && !(late.isPresent() && printLater(entry, message, late.get()))) {
        print(entry, message, environment);
      }
    }
  }

  private static boolean printLater(Entry entry, String message, LateMessages late) {
    return late.printLater(
        entry.problem().level(), message, entry.element(), entry.annotation(), entry.value());
  }

  private static void print(Entry entry, String message, ProcessingEnvironment environment) {
    Diagnostic.Kind level = entry.problem().level();
    AnnotationMirror annotation = entry.annotation();
    AnnotationValue value = entry.value();
    if (annotation == null || value == null) {
      environment.getMessager().printMessage(level, message, entry.element(), annotation);
    } else {
      ValueMessages.print(
          environment,
          level,
          message,
          new AnnotationCheck.Site(entry.element(), annotation, value));
    }
  }

  private static boolean isSuppressed(Entry entry) {
    return Mirrors.outwards(entry.element())
        .flatMap(element -> AnnotationUse.find(element, SuppressWarnings.class).stream())
        .anyMatch(use -> use.list("value").contains("spanmint:" + entry.problem().label()));
  }
}
