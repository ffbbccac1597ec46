package dev.spanmint.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.spanmint.processor.model.Library;
import dev.spanmint.processor.model.ResultShape;

/** Writes how an override hands its result to the runtime, which ends the span with it. */
final class Ending {
  private Ending() {}

  /** The statements that make the original call and return its result. */
  static CodeBlock of(ResultShape shape, TypeName returnType, String call, CodeBlock original) {
    CodeBlock.Builder code = CodeBlock.builder();
    TypeName raw =
        returnType instanceof ParameterizedTypeName generic ? generic.rawType() : returnType;
    if (shape == ResultShape.VOID) {
      code.addStatement(original).addStatement("$N.$N()", call, shape.ending());
    } else if (shape.library() != Library.RUNTIME) {
      code.addStatement(
          "return $T.$N($N, $L)", shape.library().entryPoint(), shape.ending(), call, original);
    } else if (shape == ResultShape.VALUE && mayBeLazy(raw)) {
      // With the declared class, the runtime knows whether a stand-in fits.
      code.addStatement(
          "return $N.$N($L, $T.class)", call, shape.ending(), original, raw.withoutAnnotations());
    } else {
      code.addStatement("return $N.$N($L)", call, shape.ending(), original);
    }
    return code.build();
  }

  private static boolean mayBeLazy(TypeName type) {
    return type instanceof ClassName named && !named.canonicalName().equals("java.lang.String");
  }
}
