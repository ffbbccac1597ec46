package dev.spanmint.processor.validate;

import dev.spanmint.processor.view.AnnotationView;
import dev.spanmint.processor.view.DeclarationView;

/** Takes what the shared rules find, for a compiler to print. */
public interface Problems {
  /** Adds a problem at a declaration. */
  void add(Problem problem, DeclarationView declaration, String text);

  /** Adds a problem at an annotation. */
  void add(Problem problem, AnnotationView use, String text);

  /** Adds a problem at one value of an annotation. */
  void add(Problem problem, AnnotationView use, String element, String text);
}
