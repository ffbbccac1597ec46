package dev.spanmint.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import dev.spanmint.processor.model.AttributeConstant;
import dev.spanmint.processor.model.ResultReader;
import java.util.ArrayList;
import java.util.List;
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
      method.addStatement("$1T result = ($1T) value", reader.type());
    }
    for (ResultReader.Reading reading : reader.readings()) {
      // A client's accessor throws for a field that the reply lacks, and the others still count.
      if (reader.readings().size() > 1 && !reading.steps().isEmpty()) {
        method
            .beginControlFlow("try")
            .addCode(follow(reading, attributes))
            .nextControlFlow("catch ($T fault)", RuntimeException.class)
            .addStatement("$T.leftOut(fault)", RuntimeTypes.VALUES)
            .endControlFlow();
      } else {
        method.addCode(follow(reading, attributes));
      }
    }
    return method.build();
  }

  /** Takes each step inside a check of the one before. The runtime passes no null result. */
  private static CodeBlock follow(ResultReader.Reading reading, ClassName attributes) {
    NameAllocator locals = new NameAllocator();
    List.of("span", "value", "result").forEach(locals::newName);
    CodeBlock.Builder code = CodeBlock.builder();
    String reached = reading.steps().isEmpty() ? "value" : "result";
    ResultReader.Step previous = null;
    int checks = 0;
    for (ResultReader.Step step : reading.steps()) {
      List<String> conditions = new ArrayList<>();
      if (previous != null) {
        String local = locals.newName(nounOf(previous));
        code.addStatement("var $N = $L", local, reached);
        conditions.add(local + " != null");
        reached = local;
      }
      for (int i = 0; i < step.optionals(); i++) {
        conditions.add(reached + ".isPresent()");
        reached += ".get()";
      }
      if (!conditions.isEmpty()) {
        code.beginControlFlow("if ($L)", String.join(" && ", conditions));
        checks++;
      }
      reached += "." + step.name() + (step.isMethod() ? "()" : "");
      previous = step;
    }
    AttributeConstant key = reading.attribute();
    code.addStatement(
        "span.set($T.$N,$W$L)",
        attributes,
        key.name(),
        AttributeValues.of(CodeBlock.of("$L", reached), reading.valueType(), key.type()));
    for (int i = 0; i < checks; i++) {
      code.endControlFlow();
    }
    return code.build();
  }

  /** {@code usage} for {@code getUsage()}. */
  private static String nounOf(ResultReader.Step step) {
    String noun = step.name().replaceFirst("^get(?=\\p{Lu})", "");
    return Character.toLowerCase(noun.charAt(0)) + noun.substring(1);
  }
}
