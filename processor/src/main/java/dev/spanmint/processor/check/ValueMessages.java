package dev.spanmint.processor.check;

import com.sun.source.util.Trees;
import javax.annotation.processing.ProcessingEnvironment;
import javax.tools.Diagnostic;

/** Prints a processor's message at an annotation's value, even that of a repeated annotation. */
public final class ValueMessages {
  private ValueMessages() {}

  /** Points at the value if the compiler can, and at its declaration if not. */
  public static void print(
      ProcessingEnvironment environment,
      Diagnostic.Kind kind,
      String message,
      AnnotationCheck.Site site) {
    // Trees accepts only javac's own environment: not ecj's, and not Gradle's wrapper.
    boolean isJavac = environment.getClass().getName().startsWith("com.sun.tools.javac.");
    if (isJavac
        && TreePlace.of(Trees.instance(environment), site).orElse(null)
            instanceof TreePlace place) {
      place
          .trees()
          .printMessage(kind, message, place.path().getLeaf(), place.path().getCompilationUnit());
    } else {
      environment
          .getMessager()
          .printMessage(kind, message, site.element(), site.annotation(), site.value());
    }
  }
}
