package dev.spanmint.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.spanmint.processor.model.SpanDeclaration;
import dev.spanmint.processor.model.SpanKind;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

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
    CodeBlock.Builder calls =
        CodeBlock.builder()
            .add(
                ".$N($L)",
                kind.annotation().toLowerCase(Locale.ROOT),
                arguments(Optional.empty(), span));
    kind.settings().stream()
        .filter(setting -> span.value(setting.element()).isPresent())
        .flatMap(setting -> setting.setter().stream())
        .distinct()
        .forEach(setter -> calls.add("\n.$N($L)", setter, arguments(Optional.of(setter), span)));
    return new Opening(RuntimeTypes.span(kind), calls.build());
  }

  /** What the setter takes, or without one, the method that makes the builder. */
  private static CodeBlock arguments(Optional<String> setter, SpanDeclaration span) {
    return span.kind().settings().stream()
        .filter(setting -> setting.setter().equals(setter))
        .map(
            setting ->
                CodeBlock.of(
                    setting.isDollars() ? "$L" : "$S", span.value(setting.element()).orElse(null)))
        .collect(CodeBlock.joining(", "));
  }
}
