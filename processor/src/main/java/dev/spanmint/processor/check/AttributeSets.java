package dev.spanmint.processor.check;

import dev.spanmint.processor.conventions.KeyType;
import dev.spanmint.processor.kotlin.KotlinMember;
import dev.spanmint.processor.view.AnnotationView;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Reads {@code @AttributeSet} interfaces, from source or from class files. */
public final class AttributeSets {
  private static final String ANNOTATION = AnnotationView.PREFIX + "AttributeSet";

  private AttributeSets() {}

  /**
   * What the type declares, if it is a set. A method that cannot be an attribute is left out: the
   * processor reports it.
   */
  public static Optional<DeclaredSet> read(TypeElement type) {
    return namespaceOf(type).map(site -> read(type, String.valueOf(site.value().getValue())));
  }

  /** The abstract methods of the interface and of those that it extends, its own first. */
  public static List<ExecutableElement> methodsOf(TypeElement type) {
    List<ExecutableElement> methods = new ArrayList<>();
    for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
      if (method.getModifiers().contains(Modifier.ABSTRACT)) {
        methods.add(method);
      }
    }
    for (TypeMirror parent : type.getInterfaces()) {
      if (parent instanceof DeclaredType declared
          && declared.asElement() instanceof TypeElement element) {
        methods.addAll(methodsOf(element));
      }
    }
    return methods;
  }

  private static DeclaredSet read(TypeElement type, String namespace) {
    Set<DeclaredSet.Member> members = new LinkedHashSet<>();
    for (ExecutableElement method : methodsOf(type)) {
      Optional<KeyType> keyType = ValueTypes.of(method.getReturnType());
      if (keyType.isPresent() && method.getParameters().isEmpty()) {
        members.add(
            DeclaredSet.Member.of(namespace, KotlinMember.sourceName(method), keyType.get()));
      }
    }
    return new DeclaredSet(type.getQualifiedName().toString(), namespace, List.copyOf(members));
  }

  /** The namespace in the type's {@code @AttributeSet}, if it has one. */
  static Optional<AnnotationCheck.Site> namespaceOf(TypeElement type) {
    for (AnnotationMirror annotation : type.getAnnotationMirrors()) {
      if (annotation.getAnnotationType().asElement() instanceof TypeElement element
          && element.getQualifiedName().contentEquals(ANNOTATION)) {
        return annotation.getElementValues().values().stream()
            .map(value -> new AnnotationCheck.Site(type, annotation, value))
            .findFirst();
      }
    }
    return Optional.empty();
  }
}
