package dev.spanmint.processor.model;

import com.palantir.javapoet.ClassName;
import java.util.List;

/** The names of the classes generated for a type. */
public record GeneratedNames(ClassName wrapper, ClassName spans, ClassName attributes) {

  /** For {@code Outer.Foo}: {@code TracedOuter_Foo}, {@code Outer_FooSpans} and so on. */
  public static GeneratedNames of(ClassName type) {
    String flat = String.join("_", type.simpleNames());
    return new GeneratedNames(
        ClassName.get(type.packageName(), "Traced" + flat),
        ClassName.get(type.packageName(), flat + "Spans"),
        ClassName.get(type.packageName(), flat + "Attributes"));
  }

  /** All three names. */
  public List<ClassName> all() {
    return List.of(wrapper, spans, attributes);
  }
}
