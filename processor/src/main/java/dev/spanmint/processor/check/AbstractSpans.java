package dev.spanmint.processor.check;

import dev.spanmint.processor.kotlin.KotlinClass;
import dev.spanmint.processor.read.Mirrors;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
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
  private final Map<TypeElement, Boolean> suspects = new HashMap<>();

  AbstractSpans(Elements elements) {
    this.elements = elements;
  }

  /** The first such method that instances of the class, or of an anonymous subclass, would have. */
  Optional<ExecutableElement> unopenedIn(TypeElement type) {
    if (!isSuspect(type)) {
      return Optional.empty();
    }
    return known.computeIfAbsent(
        type, key -> search(key).or(() -> KotlinSpans.unopenedIn(key, this::hasWrapper, elements)));
  }

  /**
   * Whether the type or a supertype is Kotlin's, or is an abstract class with helpers. This rules
   * out nearly every {@code new}, and looks at each supertype only once.
   */
  private boolean isSuspect(TypeElement type) {
    // The provisional answer ends a cycle of supertypes.
    Boolean answer = suspects.putIfAbsent(type, false);
    if (answer != null) {
      return answer;
    }
    boolean isSuspect =
        KotlinClass.isKotlin(type)
            || (type.getKind().isClass()
                && type.getModifiers().contains(Modifier.ABSTRACT)
                && generated(type, "", "Spans") != null)
            || isSuspect(type.getSuperclass());
    for (TypeMirror parent : type.getInterfaces()) {
      isSuspect |= isSuspect(parent);
    }
    suspects.put(type, isSuspect);
    return isSuspect;
  }

  private boolean isSuspect(TypeMirror supertype) {
    return supertype.getKind() == TypeKind.DECLARED && isSuspect(Mirrors.element(supertype));
  }

  private boolean hasWrapper(TypeElement type) {
    return generated(type, "Traced", "") != null;
  }

  private Optional<ExecutableElement> search(TypeElement type) {
    for (TypeElement next = type; next != null; next = superclass(next)) {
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
        .filter(method -> Mirrors.owner(method).getKind().isClass())
        .filter(method -> countLike(method, helpers) > countLike(method, wrapper))
        .findFirst();
  }

  private static long countLike(ExecutableElement method, TypeElement type) {
    return ElementFilter.methodsIn(type.getEnclosedElements()).stream()
        .filter(each -> each.getSimpleName().equals(method.getSimpleName()))
        .filter(each -> each.getParameters().size() == method.getParameters().size())
        .count();
  }

  /** Not by {@code GeneratedNames}, which cannot name a local class. */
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
        ? Mirrors.element(type.getSuperclass())
        : null;
  }
}
