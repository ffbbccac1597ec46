package dev.spanmint.processor.read;

import static java.util.stream.Collectors.joining;

import dev.spanmint.processor.kotlin.KotlinMember;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;

/** Questions about elements and types that need no compiler service. */
public final class Mirrors {
  private Mirrors() {}

  /** The class or interface of a declared type. */
  public static TypeElement element(TypeMirror declared) {
    return (TypeElement) ((DeclaredType) declared).asElement();
  }

  /** The type's kind. Unlike javac, ecj calls all of {@code List<Unknown>} an error. */
  public static TypeKind kind(TypeMirror type) {
    boolean isKnownClass =
        type.getKind() == TypeKind.ERROR
            && !((DeclaredType) type).getTypeArguments().isEmpty()
            && !element(type).getTypeParameters().isEmpty();
    return isKnownClass ? TypeKind.DECLARED : type.getKind();
  }

  /** The qualified name of a declared type's class, and the empty string for any other type. */
  public static String className(TypeMirror type) {
    return kind(type) == TypeKind.DECLARED ? element(type).getQualifiedName().toString() : "";
  }

  /** The element's simple name. */
  public static String name(Element element) {
    return element.getSimpleName().toString();
  }

  /** Whether the element has the modifier, written or implied. */
  public static boolean is(Element element, Modifier modifier) {
    return element.getModifiers().contains(modifier);
  }

  /** The type that declares a method or field. */
  public static TypeElement owner(Element member) {
    return (TypeElement) Objects.requireNonNull(member.getEnclosingElement());
  }

  /** The element and all that enclose it, innermost first. */
  public static Stream<Element> outwards(Element element) {
    return Stream.iterate(element, Objects::nonNull, Element::getEnclosingElement);
  }

  /** The types that the element is or stands in, innermost first. */
  public static List<TypeElement> typesAround(Element element) {
    return outwards(element)
        .filter(each -> each.getKind().isClass() || each.getKind().isInterface())
        .map(TypeElement.class::cast)
        .toList();
  }

  /** The type and all that is written inside it: arguments, components and wildcards' bounds. */
  public static List<TypeMirror> parts(TypeMirror type) {
    List<TypeMirror> parts = new ArrayList<>(List.of(type));
    for (int i = 0; i < parts.size(); i++) {
      parts.addAll(children(parts.get(i)));
    }
    return parts;
  }

  /** What is written directly inside the type. An inner class's outer type comes last. */
  public static List<? extends TypeMirror> children(TypeMirror type) {
    return switch (kind(type)) {
      case ARRAY -> List.of(((ArrayType) type).getComponentType());
      case ERROR -> ((DeclaredType) type).getTypeArguments();
      case INTERSECTION -> ((IntersectionType) type).getBounds();
      case WILDCARD ->
          Stream.of(((WildcardType) type).getExtendsBound(), ((WildcardType) type).getSuperBound())
              .filter(Objects::nonNull)
              .toList();
      case DECLARED ->
          Stream.concat(((DeclaredType) type).getTypeArguments().stream(), outerType(type).stream())
              .toList();
      default -> List.of();
    };
  }

  /** The {@code Outer<T>} of {@code Outer<T>.Inner}. */
  public static Optional<TypeMirror> outerType(TypeMirror declared) {
    TypeMirror outer = ((DeclaredType) declared).getEnclosingType();
    boolean isInner =
        outer.getKind() == TypeKind.DECLARED && !is(element(declared), Modifier.STATIC);
    return isInner && !children(outer).isEmpty() ? Optional.of(outer) : Optional.empty();
  }

  /** Whether it is a generic class used without type arguments. */
  public static boolean isRaw(TypeMirror type) {
    return type.getKind() == TypeKind.DECLARED
        && ((DeclaredType) type).getTypeArguments().isEmpty()
        && !element(type).getTypeParameters().isEmpty();
  }

  /** The type as a message shows it: with simple names, and the same under every compiler. */
  public static String describe(TypeMirror type) {
    return switch (kind(type)) {
      case ARRAY -> describe(((ArrayType) type).getComponentType()) + "[]";
      case TYPEVAR -> name(((TypeVariable) type).asElement());
      case WILDCARD -> "?";
      case DECLARED -> {
        List<? extends TypeMirror> arguments = ((DeclaredType) type).getTypeArguments();
        String list = arguments.stream().map(Mirrors::describe).collect(joining(", ", "<", ">"));
        yield name(element(type)) + (arguments.isEmpty() ? "" : list);
      }
      case ERROR -> name(element(type));
      default -> type.getKind().name().toLowerCase(Locale.ROOT);
    };
  }

  /** A declaration as a message shows it, such as {@code Outer.Foo.ask(String)}. */
  public static String describe(Element element) {
    Element around = element.getEnclosingElement();
    if (around == null || around.getKind() == ElementKind.PACKAGE) {
      return name(element);
    }
    if (element instanceof ExecutableElement method) {
      return describe(around)
          + (method.getKind() == ElementKind.METHOD ? "." + KotlinMember.sourceName(method) : "")
          + method.getParameters().stream()
              .filter(parameter -> !className(parameter.asType()).equals(KotlinShapes.CONTINUATION))
              .map(parameter -> describe(parameter.asType()))
              .collect(joining(", ", "(", ")"));
    }
    return element.getKind() == ElementKind.PARAMETER
        ? "parameter " + name(element) + " of " + describe(around)
        : describe(around) + "." + name(element);
  }
}
