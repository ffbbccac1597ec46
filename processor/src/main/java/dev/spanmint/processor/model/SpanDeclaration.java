package dev.spanmint.processor.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A span annotation, with inheritance and default names applied.
 *
 * @param values by element name; an element that says nothing is absent
 */
public record SpanDeclaration(SpanKind kind, Map<String, String> values) {
  /** The operations that the DSL treats as it does a chat, with their methods. */
  private static final Map<String, String> INFERENCE =
      Map.of("text_completion", "textCompletion", "generate_content", "generateContent");

  /** A method of the DSL, and the elements whose values it takes. An absent one is null. */
  public record Call(String method, List<SpanKind.Setting> arguments) {}

  public SpanDeclaration {
    values = Map.copyOf(values);
  }

  /** The value of one of the annotation's elements. */
  public Optional<String> value(String element) {
    return Optional.ofNullable(values.get(element));
  }

  /** The kind of span that the DSL makes for it. */
  public SpanKind typedKind() {
    return inference().isPresent() ? SpanKind.CHAT : kind;
  }

  /** The call on {@code Spanmint} that makes its builder, then those on the builder. */
  public List<Call> calls() {
    String opening = inference().orElse(kind.annotation().toLowerCase(Locale.ROOT));
    List<Call> calls = new ArrayList<>(List.of(new Call(opening, takenBy(Optional.empty()))));
    typedKind().settings().stream()
        .filter(setting -> value(setting.element()).isPresent())
        .flatMap(setting -> setting.setter().stream())
        .distinct()
        .forEach(setter -> calls.add(new Call(setter, takenBy(Optional.of(setter)))));
    return calls;
  }

  private Optional<String> inference() {
    return kind == SpanKind.OPERATION ? value("value").map(INFERENCE::get) : Optional.empty();
  }

  private List<SpanKind.Setting> takenBy(Optional<String> setter) {
    return typedKind().settings().stream().filter(each -> each.setter().equals(setter)).toList();
  }
}
