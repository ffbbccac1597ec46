package dev.spanmint.processor.check;

import dev.spanmint.processor.conventions.KeyType;
import java.util.Optional;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;

/** Says which attribute type holds the values of a Java type. */
public final class ValueTypes {
  private ValueTypes() {}

  /** For text, enums, booleans and numbers, and arrays, lists, sets and collections of them. */
  public static Optional<KeyType> of(TypeMirror type) {
    if (type.getKind() == TypeKind.ARRAY) {
      return arrayOf(((ArrayType) type).getComponentType());
    }
    if (type.getKind() != TypeKind.DECLARED) {
      return scalar(type);
    }
    DeclaredType declared = (DeclaredType) type;
    return switch (nameOf(declared)) {
      case "java.util.List", "java.util.Set", "java.util.Collection" ->
          declared.getTypeArguments().stream().findFirst().flatMap(ValueTypes::arrayOf);
      default -> scalar(type);
    };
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
      case DECLARED -> declaredScalar((DeclaredType) type);
      default -> Optional.empty();
    };
  }

  private static Optional<KeyType> declaredScalar(DeclaredType type) {
    if (type.asElement().getKind() == ElementKind.ENUM) {
      return Optional.of(KeyType.STRING);
    }
    return switch (nameOf(type)) {
      case "java.lang.String", "java.lang.CharSequence", "java.lang.Character", "java.util.UUID" ->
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
