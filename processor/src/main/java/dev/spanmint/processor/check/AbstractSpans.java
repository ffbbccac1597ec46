package dev.spanmint.processor.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/**
 * Finds the spans of abstract methods that nothing would open. An abstract class's wrapper cannot,
 * and a subclass has a wrapper only if it declares a span itself. Such a method shows in the
 * generated classes, wherever they were compiled: it has a helper, but no override.
 */
final class AbstractSpans {
  private final Elements elements;
  private final Map<TypeElement, Optional<ExecutableElement>> known = new HashMap<>();

  AbstractSpans(Elements elements) {
    this.elements = elements;
  }

  /** The first such method that instances of the class, or of an anonymous subclass, would have. */
  Optional<ExecutableElement> unopenedIn(TypeElement type) {
    return known.computeIfAbsent(
        type, key -> search(key).or(() -> KotlinSpans.unopenedIn(key, this::hasWrapper, elements)));
  }

  private boolean hasWrapper(TypeElement type) {
    return generated(type, "Traced", "") != null;
  }

  private Optional<ExecutableElement> search(TypeElement type) {
    List<TypeElement> classes = new ArrayList<>();
    for (TypeElement next = type; next != null; next = superclass(next)) {
      classes.add(next);
    }
    if (classes.stream().noneMatch(each -> each.getModifiers().contains(Modifier.ABSTRACT))) {
      return Optional.empty();
    }
    for (TypeElement next : classes) {
      TypeElement helpers = generated(next, "", "Spans");
      if (helpers != null) {
        TypeElement wrapper = generated(next, "Traced", "");
        return wrapper == null ? Optional.empty() : unopened(next, helpers, wrapper);
      }
    }
    return Optional.empty();
  }

  /** An interface's methods are left out, since {@code wrap} traces them. */
  private Optional<ExecutableElement> unopened(
      TypeElement type, TypeElement helpers, TypeElement wrapper) {
    return ElementFilter.methodsIn(elements.getAllMembers(type)).stream()
        .filter(method -> method.getModifiers().contains(Modifier.ABSTRACT))
        .filter(method -> Objects.requireNonNull(method.getEnclosingElement()).getKind().isClass())
        .filter(method -> countLike(method, helpers) > countLike(method, wrapper))
        .findFirst();
  }

  private static long countLike(ExecutableElement method, TypeElement type) {
    return ElementFilter.methodsIn(type.getEnclosedElements()).stream()
        .filter(each -> each.getSimpleName().equals(method.getSimpleName()))
        .filter(each -> each.getParameters().size() == method.getParameters().size())
        .count();
  }

  private @Nullable TypeElement generated(TypeElement origin, String prefix, String suffix) {
    String flat = origin.getSimpleName().toString();
    for (Element outer = origin.getEnclosingElement();
        outer instanceof TypeElement;
        outer = outer.getEnclosingElement()) {
      flat = outer.getSimpleName() + "_" + flat;
    }
    PackageElement home = elements.getPackageOf(origin);
    String name = (home.isUnnamed() ? "" : home.getQualifiedName() + ".") + prefix + flat + suffix;
    ModuleElement module = elements.getModuleOf(origin);
    return module == null ? elements.getTypeElement(name) : elements.getTypeElement(module, name);
  }

  private static @Nullable TypeElement superclass(TypeElement type) {
    return type.getSuperclass().getKind() == TypeKind.DECLARED
        ? (TypeElement) ((DeclaredType) type.getSuperclass()).asElement()
        : null;
  }
}
