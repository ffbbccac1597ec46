package dev.spanmint.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.spanmint.processor.model.SpanDeclaration;
import dev.spanmint.processor.model.SpanKind;
import java.util.Locale;
import java.util.Map;

/**
 * How a helper asks the DSL for the builder of a declaration.
 *
 * @param span the typed span that the builder makes
 * @param calls what follows {@code spanmint}
 */
record Opening(ClassName span, CodeBlock calls) {
  /** The operations that the DSL treats as it does a chat, with their methods. */
  private static final Map<String, String> INFERENCE =
      Map.of("text_completion", "textCompletion", "generate_content", "generateContent");

  static Opening of(SpanDeclaration span) {
    SpanKind kind = span.kind();
    String inference =
        kind == SpanKind.OPERATION ? INFERENCE.get(span.value("value").orElseThrow()) : null;
    if (inference != null) {
      return new Opening(
          RuntimeTypes.span(SpanKind.CHAT), CodeBlock.of(".$N(null, null)", inference));
    }
    CodeBlock arguments =
        kind.settings().stream()
            .filter(SpanKind.Setting::isArgument)
            .map(setting -> CodeBlock.of("$S", span.value(setting.element()).orElse(null)))
            .collect(CodeBlock.joining(", "));
    CodeBlock.Builder calls =
        CodeBlock.builder().add(".$N($L)", kind.annotation().toLowerCase(Locale.ROOT), arguments);
    for (SpanKind.Setting setting : kind.settings()) {
      if (!setting.isArgument()) {
        span.value(setting.element())
            .ifPresent(value -> calls.add("\n.$N($S)", setting.element(), value));
      }
    }
    return new Opening(RuntimeTypes.span(kind), calls.build());
  }
}
