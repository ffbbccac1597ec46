package dev.spanmint.processor.translate;

import dev.spanmint.processor.read.AnnotationUse;
import dev.spanmint.processor.read.Compilation;
import dev.spanmint.processor.read.Mirrors;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;

/** Collects the lint warnings that one generated class would draw by using the user's own code. */
final class Warnings {
  /** About the shape of a declaration, which its copy shares. */
  private static final Set<Object> REPEATED = Set.of("overloads", "overrides", "preview", "try");

  private final Compilation compilation;
  private final Set<String> names = new TreeSet<>();

  Warnings(Compilation compilation) {
    this.compilation = compilation;
  }

  Set<String> names() {
    return names;
  }

  void add(String name) {
    names.add(name);
  }

  /** The class names, calls or overrides the declaration. */
  void use(Element element) {
    if (compilation.elements().isDeprecated(element)) {
      boolean forRemoval =
          AnnotationUse.find(element, Deprecated.class)
              .filter(use -> use.says("forRemoval", true))
              .isPresent();
      names.add(forRemoval ? "removal" : "deprecation");
    }
  }

  /** The class has a copy of the declaration. */
  void repeat(Element element) {
    Mirrors.outwards(element)
        .flatMap(each -> AnnotationUse.find(each, SuppressWarnings.class).stream())
        .flatMap(use -> use.list("value").stream())
        .filter(REPEATED::contains)
        .forEach(name -> names.add(name.toString()));
  }

  /** The class casts to the type, or has varargs of it. */
  void reify(TypeMirror type) {
    if (!isReifiable(type)) {
      names.add("unchecked");
    }
  }

  private static boolean isReifiable(TypeMirror type) {
    return switch (type.getKind()) {
      case TYPEVAR -> false;
      case ARRAY -> isReifiable(Mirrors.children(type).get(0));
      default -> Mirrors.children(type).stream().allMatch(Warnings::isUnbounded);
    };
  }

  private static boolean isUnbounded(TypeMirror argument) {
    return argument.getKind() == TypeKind.WILDCARD
        && ((WildcardType) argument).getExtendsBound() == null
        && ((WildcardType) argument).getSuperBound() == null;
  }
}
