package dev.spanmint.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.spanmint.processor.model.EncodedType;
import dev.spanmint.processor.model.SpansClass;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Writes the code that opens arguments and records for capture, one level at a time. */
final class ContentWriter {
  private static final int FIELDS_ON_ONE_LINE = 3;

  private ContentWriter() {}

  /** The method that the runtime asks about each value. It leaves recursion and limits to it. */
  static MethodSpec encoder(String name, SpansClass model) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(name)
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
            .returns(Specs.nullable(ClassName.OBJECT, model.header()))
            .addParameter(Object.class, "value");
    for (EncodedType type : model.encodedTypes()) {
      Map<String, CodeBlock> values = new LinkedHashMap<>();
      type.properties().forEach(p -> values.put(p.name(), CodeBlock.of("it.$N()", p.accessor())));
      method
          .beginControlFlow("if (value instanceof $T it)", type.type())
          .addStatement("return $L", fields(values))
          .endControlFlow();
    }
    return method.addStatement("return null").build();
  }

  /** An expression for the JSON object with these members. */
  static CodeBlock fields(Map<String, CodeBlock> values) {
    List<CodeBlock> pairs = new ArrayList<>();
    values.forEach((name, value) -> pairs.add(CodeBlock.of("$S, $L", name, value)));
    if (pairs.size() <= FIELDS_ON_ONE_LINE) {
      return CodeBlock.of("$T.of($L)", RuntimeTypes.FIELDS, CodeBlock.join(pairs, ", "));
    }
    CodeBlock.Builder code = CodeBlock.builder().add("$T.builder()", RuntimeTypes.FIELDS);
    pairs.forEach(pair -> code.add("\n.add($L)", pair));
    return code.add("\n.build()").build();
  }
}
