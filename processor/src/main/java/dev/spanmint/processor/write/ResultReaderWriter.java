package dev.spanmint.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.spanmint.processor.model.AttributeConstant;
import dev.spanmint.processor.model.ResultReader;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Writes the method that follows the paths of a method's {@code @ResultAttribute}s. */
final class ResultReaderWriter {
  private ResultReaderWriter() {}

  static MethodSpec write(String name, ResultReader reader, ClassName span, ClassName attributes) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(name)
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
            .addTypeVariables(reader.typeVariables())
            .addParameter(span, "span")
            .addParameter(Object.class, "value");
    if (!reader.type().equals(ClassName.OBJECT)) {
      method.addStatement("$1T<$2T> result = $1T.of(($2T) value)", Optional.class, reader.type());
    }
    for (ResultReader.Reading reading : reader.readings()) {
      CodeBlock.Builder path =
          CodeBlock.builder().add(reading.steps().isEmpty() ? "value" : "result");
      reading.steps().forEach(step -> path.add(".map(it -> it.$L)", step));
      AttributeConstant key = reading.attribute();
      method.addStatement(
          "span.set($T.$N,$W$L)",
          attributes,
          key.name(),
          AttributeValues.convert(path.build(), key.type()));
    }
    return method.build();
  }
}
