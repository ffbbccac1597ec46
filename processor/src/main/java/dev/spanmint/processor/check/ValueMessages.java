package dev.spanmint.processor.check;

import com.sun.source.util.Trees;
import java.util.Optional;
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
    Optional<TreePlace> place =
        isJavac
            ? TreePlace.of(
                Trees.instance(environment), site.element(), site.annotation(), site.value())
            : Optional.empty();
    if (place.isPresent()) {
      place.get().print(kind, message);
    } else {
      environment
          .getMessager()
          .printMessage(kind, message, site.element(), site.annotation(), site.value());
    }
  }
}
