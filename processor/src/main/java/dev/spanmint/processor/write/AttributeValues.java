package dev.spanmint.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.spanmint.processor.conventions.KeyType;
import dev.spanmint.processor.model.Argument;
import java.util.Map;

/** Writes the conversion of a user's value to the type of its attribute. */
final class AttributeValues {
  private static final Map<KeyType, TypeName> EXACT =
      Map.of(
          KeyType.STRING, ClassName.get(String.class),
          KeyType.BOOLEAN, ClassName.get(Boolean.class),
          KeyType.LONG, ClassName.get(Long.class),
          KeyType.DOUBLE, ClassName.get(Double.class));

  private AttributeValues() {}

  /** The argument as it is, if its type already fits, or else converted. */
  static CodeBlock of(Argument argument, KeyType type) {
    return of(CodeBlock.of("$N", argument.name()), argument.type().withoutAnnotations(), type);
  }

  /** The same for any expression of the given type. */
  static CodeBlock of(CodeBlock value, TypeName given, KeyType type) {
    boolean widens = type == KeyType.LONG && given.isPrimitive();
    return widens || given.box().equals(EXACT.get(type)) ? value : convert(value, type);
  }

  private static CodeBlock convert(CodeBlock value, KeyType type) {
    return CodeBlock.of("$T.$N($L)", RuntimeTypes.VALUES, type.conversion(), value);
  }
}
