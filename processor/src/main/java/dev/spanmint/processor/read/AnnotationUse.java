package dev.spanmint.processor.read;

import dev.spanmint.annotations.ResultAttribute;
import dev.spanmint.processor.view.AnnotationView;
import dev.spanmint.processor.view.DeclarationView;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;

/** An annotation, where it stands. */
public record AnnotationUse(Element element, AnnotationMirror mirror) implements AnnotationView {
  /** The annotations on the element, of any library. */
  public static List<AnnotationUse> on(Element element) {
    return element.getAnnotationMirrors().stream()
        .map(mirror -> new AnnotationUse(element, mirror))
        .toList();
  }

  /** Spanmint's annotations on the element, with repeated ones taken out of their container. */
  public static List<AnnotationUse> ours(Element element) {
    List<AnnotationUse> ours = new ArrayList<>();
    for (AnnotationUse use : on(element)) {
      if (use.is(ResultAttribute.List.class)) {
        for (Object item : use.list("value")) {
          if (item instanceof AnnotationMirror repeated) {
            ours.add(new AnnotationUse(element, repeated));
          }
        }
      } else if (use.isOurs()) {
        ours.add(use);
      }
    }
    return ours;
  }

  /** The annotation of that type on the element itself. */
  public static Optional<AnnotationUse> find(Element element, Class<? extends Annotation> type) {
    return on(element).stream().filter(use -> use.is(type)).findFirst();
  }

  /** Whether the element itself has an annotation of that qualified name. */
  public static boolean isOn(Element element, String name) {
    return on(element).stream().anyMatch(use -> use.name().equals(name));
  }

  @Override
  public String name() {
    return Mirrors.className(mirror.getAnnotationType());
  }

  @Override
  public DeclarationView place() {
    return new JavaDeclaration(element);
  }

  /** An element's value, if one is written. */
  public Optional<AnnotationValue> value(String name) {
    return mirror.getElementValues().entrySet().stream()
        .filter(entry -> entry.getKey().getSimpleName().contentEquals(name))
        .<AnnotationValue>map(Map.Entry::getValue)
        .findFirst();
  }

  @Override
  public String text(String name) {
    return value(name).map(value -> String.valueOf(resolved(value))).orElse("");
  }

  @Override
  public Optional<Double> number(String name) {
    return value(name).map(value -> resolved(value) instanceof Number n ? n.doubleValue() : null);
  }

  @Override
  public boolean says(String name, boolean expected) {
    return value(name).map(this::resolved).filter(value -> value.equals(expected)).isPresent();
  }

  /** An array element's values. */
  public List<Object> list(String name) {
    Object value = value(name).map(this::resolved).orElse(List.of());
    return value instanceof List<?> items
        ? items.stream().map(item -> resolved((AnnotationValue) item)).toList()
        : List.of(value);
  }

  /**
   * What one of its values holds.
   *
   * @throws UnresolvedException if that names a constant or class that does not exist yet
   */
  public Object resolved(AnnotationValue value) {
    Object held = value.getValue();
    // Compilers give a placeholder string, which unlike a real string prints without quotes.
    if (held == null || (held instanceof String && !value.toString().startsWith("\""))) {
      throw new UnresolvedException("a value of " + this, element);
    }
    return held;
  }

  @Override
  public String toString() {
    return "@" + Mirrors.name(mirror.getAnnotationType().asElement());
  }
}
