package dev.spanmint.processor.translate;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import com.palantir.javapoet.WildcardTypeName;
import dev.spanmint.processor.read.AnnotationUse;
import dev.spanmint.processor.read.Compilation;
import dev.spanmint.processor.read.Mirrors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;

/**
 * Names types for one generated class. Unlike JavaPoet's own conversion it keeps type-use
 * annotations, and notes the warnings that each use would draw.
 */
final class TypeNames {
  private final TypeElement origin;
  private final Compilation compilation;
  private final Warnings warnings;
  private final AnnotationCopier annotations;

  TypeNames(TypeElement origin, Compilation compilation) {
    this.origin = origin;
    this.compilation = compilation;
    this.warnings = new Warnings(compilation);
    this.annotations = new AnnotationCopier(origin, compilation, warnings);
  }

  Warnings warnings() {
    return warnings;
  }

  AnnotationCopier annotations() {
    return annotations;
  }

  TypeName of(TypeMirror type) {
    return of(type, type, Set.of());
  }

  /**
   * The type of a parameter or result.
   *
   * @param written the type before type arguments were filled in, which loses annotations
   * @param declaration its parameter or method, whose annotations may show on the type as well
   */
  TypeName of(TypeMirror type, TypeMirror written, Element declaration) {
    Set<String> onDeclaration = new HashSet<>();
    AnnotationUse.on(declaration).forEach(use -> onDeclaration.add(use.name()));
    return of(type, written, onDeclaration);
  }

  private TypeName of(TypeMirror type, TypeMirror written, Set<String> omitted) {
    TypeName name =
        switch (Mirrors.kind(type)) {
          case ARRAY -> ArrayTypeName.of(children(type, written, omitted).get(0));
          case DECLARED -> declared(type, children(type, written, Set.of()));
          case ERROR ->
              parameterized(
                  compilation.generatedClass(type, origin), children(type, written, Set.of()));
          case TYPEVAR -> TypeVariableName.get(variableName((TypeVariable) type));
          case WILDCARD -> wildcard((WildcardType) type, children(type, written, Set.of()));
          default -> TypeName.get(type);
        };
    // What is on a declaration also applies to an array's elements, but not to the array.
    Set<String> seen = new HashSet<>(type.getKind() == TypeKind.ARRAY ? Set.of() : omitted);
    List<AnnotationSpec> copies = new ArrayList<>();
    for (TypeMirror source : List.of(written, type)) {
      List<AnnotationUse> uses =
          source.getAnnotationMirrors().stream()
              .map(mirror -> new AnnotationUse(origin, mirror))
              .filter(use -> !seen.contains(use.name()))
              .toList();
      uses.forEach(use -> seen.add(use.name()));
      copies.addAll(annotations.copy(uses));
    }
    return copies.isEmpty() || type.getKind() == TypeKind.VOID ? name : name.annotated(copies);
  }

  /** The declaration of a type variable, with its bounds. */
  TypeVariableName declare(TypeVariable variable) {
    List<? extends TypeMirror> written = ((TypeParameterElement) variable.asElement()).getBounds();
    List<? extends TypeMirror> bounds = bounds(variable, compilation);
    List<TypeName> names = new ArrayList<>();
    for (int i = 0; i < Math.min(written.size(), bounds.size()); i++) {
      names.add(of(bounds.get(i), written.get(i), Set.of()));
    }
    return TypeVariableName.get(variableName(variable), names.toArray(TypeName[]::new));
  }

  /** The class with a wildcard for each type argument, as {@code instanceof} needs it. */
  TypeName anyOf(TypeElement type) {
    Mirrors.typesAround(type).forEach(warnings::use);
    return withWildcards(ClassName.get(type), type.getTypeParameters().size());
  }

  /** A variable's bounds, with the type arguments of its owner's subtype filled in. */
  static List<? extends TypeMirror> bounds(TypeVariable variable, Compilation compilation) {
    return compilation.upperBounds(variable).stream()
        .flatMap(
            bound ->
                bound.getKind() == TypeKind.INTERSECTION
                    ? Mirrors.children(bound).stream()
                    : Stream.of(bound))
        .toList();
  }

  private static TypeName withWildcards(ClassName raw, int count) {
    TypeName any = WildcardTypeName.subtypeOf(Object.class);
    return count == 0
        ? raw
        : ParameterizedTypeName.get(raw, Collections.nCopies(count, any).toArray(TypeName[]::new));
  }

  private List<TypeName> children(TypeMirror type, TypeMirror written, Set<String> omitted) {
    List<? extends TypeMirror> children = Mirrors.children(type);
    List<? extends TypeMirror> twins = Mirrors.children(written);
    boolean isParallel = written.getKind() == type.getKind() && twins.size() == children.size();
    List<TypeName> names = new ArrayList<>();
    for (int i = 0; i < children.size(); i++) {
      names.add(of(children.get(i), (isParallel ? twins : children).get(i), omitted));
    }
    return names;
  }

  private TypeName declared(TypeMirror type, List<TypeName> children) {
    TypeElement element = Mirrors.element(type);
    Mirrors.typesAround(element).forEach(warnings::use);
    if (Mirrors.isRaw(type)) {
      warnings.add("rawtypes");
      warnings.add("unchecked");
    }
    if (Mirrors.outerType(type).isPresent()) {
      int last = children.size() - 1;
      return ((ParameterizedTypeName) children.get(last))
          .nestedClass(Mirrors.name(element), children.subList(0, last));
    }
    return parameterized(ClassName.get(element), children);
  }

  private static TypeName parameterized(ClassName raw, List<TypeName> arguments) {
    return arguments.isEmpty()
        ? raw
        : ParameterizedTypeName.get(raw, arguments.toArray(TypeName[]::new));
  }

  private static TypeName wildcard(WildcardType type, List<TypeName> bounds) {
    if (bounds.isEmpty()) {
      return WildcardTypeName.subtypeOf(Object.class);
    }
    return type.getSuperBound() == null
        ? WildcardTypeName.subtypeOf(bounds.get(0))
        : WildcardTypeName.supertypeOf(bounds.get(0));
  }

  /** A method's variable gives way to the class's, since a copied signature may need both. */
  private String variableName(TypeVariable variable) {
    TypeParameterElement parameter = (TypeParameterElement) variable.asElement();
    ElementKind owner = parameter.getGenericElement().getKind();
    String name = Mirrors.name(parameter);
    boolean isTaken =
        (owner == ElementKind.METHOD || owner == ElementKind.CONSTRUCTOR)
            && origin.getTypeParameters().stream()
                .anyMatch(each -> Mirrors.name(each).equals(name));
    if (!isTaken) {
      return name;
    }
    NameAllocator names = new NameAllocator();
    Stream.of(origin, (Parameterizable) parameter.getGenericElement())
        .flatMap(each -> each.getTypeParameters().stream())
        .map(Mirrors::name)
        .distinct()
        .forEach(names::newName);
    return names.newName(name);
  }
}
