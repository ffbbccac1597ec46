package dev.spanmint.processor.check;

import dev.spanmint.processor.conventions.KeyType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;

/** Says which attribute type holds the values of a Java type. */
public final class ValueTypes {
  private ValueTypes() {}

  /** For text, enums, booleans and numbers, arrays and collections of them, and an Optional one. */
  public static Optional<KeyType> of(TypeMirror type) {
    if (type.getKind() == TypeKind.ARRAY) {
      return arrayOf(((ArrayType) type).getComponentType());
    }
    if (type.getKind() != TypeKind.DECLARED) {
      return scalar(type);
    }
    DeclaredType declared = (DeclaredType) type;
    return switch (nameOf(declared)) {
      case "java.util.Optional" ->
          declared.getTypeArguments().stream().findFirst().flatMap(ValueTypes::of);
      case "java.util.OptionalInt", "java.util.OptionalLong" -> Optional.of(KeyType.LONG);
      case "java.util.OptionalDouble" -> Optional.of(KeyType.DOUBLE);
      default -> scalar(type).or(() -> elementOf(declared).flatMap(ValueTypes::arrayOf));
    };
  }

  /** The {@code E} of the {@code Collection<E>} that the type is. */
  private static Optional<TypeMirror> elementOf(DeclaredType type) {
    List<? extends TypeMirror> arguments = type.getTypeArguments();
    if (nameOf(type).equals("java.util.Collection")) {
      return arguments.isEmpty() ? Optional.empty() : Optional.of(arguments.get(0));
    }
    List<? extends Element> parameters = ((TypeElement) type.asElement()).getTypeParameters();
    for (DeclaredType supertype : supertypes(type)) {
      Optional<TypeMirror> element = elementOf(supertype);
      if (element.isPresent() && element.get().getKind() == TypeKind.TYPEVAR) {
        int index = parameters.indexOf(((TypeVariable) element.get()).asElement());
        return index < 0 || arguments.isEmpty()
            ? Optional.empty()
            : Optional.of(arguments.get(index));
      } else if (element.isPresent()) {
        return element;
      }
    }
    return Optional.empty();
  }

  private static List<DeclaredType> supertypes(DeclaredType type) {
    TypeElement element = (TypeElement) type.asElement();
    return Stream.concat(Stream.of(element.getSuperclass()), element.getInterfaces().stream())
        .filter(supertype -> supertype.getKind() == TypeKind.DECLARED)
        .map(DeclaredType.class::cast)
        .toList();
  }

  private static Optional<KeyType> arrayOf(TypeMirror element) {
    return scalar(element).map(type -> KeyType.valueOf(type.name() + "_ARRAY"));
  }

  private static Optional<KeyType> scalar(TypeMirror type) {
    return switch (type.getKind()) {
      case BOOLEAN -> Optional.of(KeyType.BOOLEAN);
      case BYTE, SHORT, INT, LONG -> Optional.of(KeyType.LONG);
      case FLOAT, DOUBLE -> Optional.of(KeyType.DOUBLE);
      case CHAR -> Optional.of(KeyType.STRING);
      case WILDCARD ->
          Optional.ofNullable(((WildcardType) type).getExtendsBound()).flatMap(ValueTypes::scalar);
      case TYPEVAR ->
          ((TypeParameterElement) ((TypeVariable) type).asElement())
              .getBounds().stream().flatMap(bound -> scalar(bound).stream()).findFirst();
      case DECLARED -> declaredScalar((DeclaredType) type);
      default -> Optional.empty();
    };
  }

  private static Optional<KeyType> declaredScalar(DeclaredType type) {
    return ofClass(nameOf(type))
        .or(() -> supertypes(type).stream().flatMap(each -> scalar(each).stream()).findFirst());
  }

  /** For one value of the class with that qualified name, and so of its subclasses. */
  public static Optional<KeyType> ofClass(String name) {
    return switch (name) {
      case "java.lang.CharSequence", "java.lang.Enum", "java.lang.Character", "java.util.UUID" ->
          Optional.of(KeyType.STRING);
      case "java.lang.Boolean" -> Optional.of(KeyType.BOOLEAN);
      case "java.lang.Byte", "java.lang.Short", "java.lang.Integer", "java.lang.Long" ->
          Optional.of(KeyType.LONG);
      case "java.lang.Float", "java.lang.Double" -> Optional.of(KeyType.DOUBLE);
      default -> Optional.empty();
    };
  }

  private static String nameOf(DeclaredType type) {
    return ((TypeElement) type.asElement()).getQualifiedName().toString();
  }
}
