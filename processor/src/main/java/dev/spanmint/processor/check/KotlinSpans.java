package dev.spanmint.processor.check;

import dev.spanmint.annotations.ManualSpans;
import dev.spanmint.processor.kotlin.KotlinClass;
import dev.spanmint.processor.read.AnnotationUse;
import dev.spanmint.processor.read.JavaDeclaration;
import dev.spanmint.processor.read.Mirrors;
import dev.spanmint.processor.view.DeclaredSpan;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/**
 * Finds the spans of Kotlin's abstract functions that Java implements. The Kotlin plugin traces
 * only Kotlin's bodies, and writes no wrapper that could be put around this one.
 */
final class KotlinSpans {
  private KotlinSpans() {}

  /** The first such function of the class, or of an anonymous subclass. */
  static Optional<ExecutableElement> unopenedIn(
      TypeElement type, Predicate<TypeElement> hasWrapper, Elements elements) {
    Set<TypeElement> hierarchy = new LinkedHashSet<>();
    collect(type, hierarchy);
    List<TypeElement> kotlin = hierarchy.stream().filter(KotlinClass::isKotlin).toList();
    // A Kotlin class that can be instantiated has all its bodies in Kotlin, if only by delegation.
    if (kotlin.isEmpty()
        || (KotlinClass.isKotlin(type) && !Mirrors.is(type, Modifier.ABSTRACT))
        || hierarchy.stream().anyMatch(each -> isManual(each) || hasWrapper.test(each))) {
      return Optional.empty();
    }
    List<ExecutableElement> inKotlin = kotlin.stream().flatMap(KotlinSpans::methodsIn).toList();
    List<ExecutableElement> bodies = inKotlin.stream().filter(each -> !isAbstract(each)).toList();
    return kotlin.stream()
        .flatMap(KotlinSpans::abstractSpansIn)
        .filter(method -> bodies.stream().noneMatch(body -> elements.overrides(body, method, type)))
        .findFirst();
  }

  private static Stream<ExecutableElement> abstractSpansIn(TypeElement type) {
    List<ExecutableElement> open = methodsIn(type).filter(KotlinSpans::isAbstract).toList();
    boolean isEntryPoint = open.size() == 1 && methodsIn(type).noneMatch(KotlinSpans::hasSpan);
    return open.stream().filter(method -> hasSpan(method) || (isEntryPoint && hasSpan(type)));
  }

  private static void collect(TypeElement type, Set<TypeElement> hierarchy) {
    if (hierarchy.add(type)) {
      Stream.concat(Stream.of(type.getSuperclass()), type.getInterfaces().stream())
          .filter(supertype -> supertype.getKind() == TypeKind.DECLARED)
          .forEach(supertype -> collect(Mirrors.element(supertype), hierarchy));
    }
  }

  private static Stream<ExecutableElement> methodsIn(TypeElement type) {
    return ElementFilter.methodsIn(type.getEnclosedElements()).stream();
  }

  private static boolean hasSpan(Element element) {
    return !DeclaredSpan.on(new JavaDeclaration(element)).isEmpty();
  }

  private static boolean isAbstract(ExecutableElement method) {
    return Mirrors.is(method, Modifier.ABSTRACT);
  }

  private static boolean isManual(TypeElement type) {
    return AnnotationUse.find(type, ManualSpans.class).isPresent();
  }
}
