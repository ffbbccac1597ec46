package dev.spanmint.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.spanmint.processor.conventions.KeyType;
import dev.spanmint.processor.model.AttributeConstant;
import dev.spanmint.processor.model.AttributesClass;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes {@code FooAttributes}. */
final class AttributesWriter {
  private AttributesWriter() {}

  static TypeSpec write(AttributesClass model) {
    TypeSpec.Builder type =
        Specs.classBuilder(model.header())
            .addJavadoc("The attribute keys of {@code $L}.\n", model.header().origin().simpleName())
            .addModifiers(Modifier.FINAL)
            .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
    model.constants().forEach(constant -> type.addField(field(constant)));
    return type.build();
  }

  private static FieldSpec field(AttributeConstant constant) {
    TypeName type =
        ParameterizedTypeName.get(RuntimeTypes.ATTRIBUTE_KEY, valueType(constant.type()));
    return FieldSpec.builder(
            type, constant.name(), Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
        .initializer(
            "$T.$N($S)", RuntimeTypes.ATTRIBUTE_KEY, constant.type().factory(), constant.key())
        .build();
  }

  private static TypeName valueType(KeyType type) {
    return switch (type) {
      case STRING, VALUE -> ClassName.get(String.class);
      case BOOLEAN -> ClassName.get(Boolean.class);
      case LONG -> ClassName.get(Long.class);
      case DOUBLE -> ClassName.get(Double.class);
      case STRING_ARRAY -> ParameterizedTypeName.get(List.class, String.class);
      case BOOLEAN_ARRAY -> ParameterizedTypeName.get(List.class, Boolean.class);
      case LONG_ARRAY -> ParameterizedTypeName.get(List.class, Long.class);
      case DOUBLE_ARRAY -> ParameterizedTypeName.get(List.class, Double.class);
    };
  }
}
