package dev.spanmint.processor.view;

import dev.spanmint.processor.model.SpanDeclaration;
import dev.spanmint.processor.model.SpanKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A span annotation that holds for a method.
 *
 * @param annotation the nearest annotation that says so, on a method or a type
 * @param written the values that are written, by element name
 * @param defaultName the value of each naming element that is not written
 */
public record DeclaredSpan(
    AnnotationView annotation, SpanKind kind, Map<String, String> written, String defaultName) {

  /** What the span annotations on the declaration say by themselves. */
  public static List<DeclaredSpan> on(DeclarationView declaration) {
    return declaration.annotations().stream()
        .flatMap(use -> use.spanKind().map(kind -> of(use, kind)).stream())
        .toList();
  }

  private static DeclaredSpan of(AnnotationView annotation, SpanKind kind) {
    Map<String, String> written = new HashMap<>();
    for (SpanKind.Setting setting : kind.settings()) {
      String text = annotation.text(setting.element());
      if (!text.isEmpty()) {
        written.put(setting.element(), text);
      }
    }
    return new DeclaredSpan(annotation, kind, Map.copyOf(written), defaultName(annotation, kind));
  }

  /** A tool goes by the name that the model sees, which LangChain4j's annotation may give. */
  private static String defaultName(AnnotationView annotation, SpanKind kind) {
    return annotation.place().annotations().stream()
        .filter(use -> kind == SpanKind.TOOL && use.name().equals(MemberView.LANGCHAIN4J_TOOL))
        .map(use -> use.text("name"))
        .filter(name -> !name.isBlank())
        .findFirst()
        .orElseGet(() -> annotation.place().name());
  }

  /** This span, with whatever it does not say taken from another. */
  DeclaredSpan orElse(DeclaredSpan fallback, String defaultName) {
    Map<String, String> both = new HashMap<>(fallback.written);
    both.putAll(written);
    return new DeclaredSpan(annotation, kind, Map.copyOf(both), defaultName);
  }

  /** The span with its default names filled in. */
  public SpanDeclaration declaration() {
    Map<String, String> values = new HashMap<>(written);
    kind.namingElements().forEach(element -> values.putIfAbsent(element, defaultName));
    return new SpanDeclaration(kind, values);
  }
}
