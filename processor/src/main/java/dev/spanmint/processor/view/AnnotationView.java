package dev.spanmint.processor.view;

import dev.spanmint.processor.model.SpanKind;
import java.lang.annotation.Annotation;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/** An annotation, where it stands. It prints as {@code @Name}. */
public interface AnnotationView {
  /** What the qualified names of Spanmint's annotations start with. */
  String PREFIX = "dev.spanmint.annotations.";

  /** The qualified name of its type. */
  String name();

  /** What it annotates. */
  DeclarationView place();

  /** An element's value as text, or the empty string if none is written. */
  String text(String element);

  /** A numeric element's value, if one is written. */
  Optional<Double> number(String element);

  /** Whether a boolean element is written, with that value. */
  boolean says(String element, boolean expected);

  /** Whether it is of that type. */
  default boolean is(Class<? extends Annotation> type) {
    return name().equals(type.getCanonicalName());
  }

  /** Whether it is one of Spanmint's. */
  default boolean isOurs() {
    return name().startsWith(PREFIX);
  }

  /** The kind of span that it declares, if any. */
  default Optional<SpanKind> spanKind() {
    String name = name();
    return Arrays.stream(SpanKind.values())
        .filter(kind -> name.equals(PREFIX + kind.annotation()))
        .findFirst();
  }

  /** Whether it is a copy of the other, as an IDE makes when it writes an override. */
  default boolean repeats(AnnotationView other) {
    return name().equals(other.name())
        && Stream.of("value", "key", "from").allMatch(each -> text(each).equals(other.text(each)))
        && says("inherited", true) == other.says("inherited", true);
  }
}
