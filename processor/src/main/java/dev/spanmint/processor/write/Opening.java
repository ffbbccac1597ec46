package dev.spanmint.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.spanmint.processor.model.SpanDeclaration;

/**
 * How a helper asks the DSL for the builder of a declaration.
 *
 * @param span the typed span that the builder makes
 * @param calls what follows {@code spanmint}
 */
record Opening(ClassName span, CodeBlock calls) {
  static Opening of(SpanDeclaration span) {
    return new Opening(
        RuntimeTypes.span(span.typedKind()),
        span.calls().stream()
            .map(call -> CodeBlock.of(".$N($L)", call.method(), arguments(call, span)))
            .collect(CodeBlock.joining("\n")));
  }

  private static CodeBlock arguments(SpanDeclaration.Call call, SpanDeclaration span) {
    return call.arguments().stream()
        .map(
            setting ->
                CodeBlock.of(
                    setting.isDollars() ? "$L" : "$S", span.value(setting.element()).orElse(null)))
        .collect(CodeBlock.joining(", "));
  }
}
