package dev.spanmint.processor.view;

import java.util.List;
import java.util.Optional;

/** Something that can be annotated. Two views of one declaration are equal. */
public interface DeclarationView {
  /** Its simple name in the source. */
  String name();

  /** How a message shows it, such as {@code Outer.Foo.ask(String)}. */
  String describe();

  /** Those of any library, with repeated ones taken out of their container. */
  List<? extends AnnotationView> annotations();

  /** The nearest class around it, which for a class is itself. */
  DeclarationView declaringClass();

  /** The first annotation of that qualified name on any of the declarations. */
  static Optional<AnnotationView> nearest(
      List<? extends DeclarationView> declarations, String name) {
    return declarations.stream()
        .<AnnotationView>flatMap(declaration -> declaration.annotations().stream())
        .filter(use -> use.name().equals(name))
        .findFirst();
  }
}
