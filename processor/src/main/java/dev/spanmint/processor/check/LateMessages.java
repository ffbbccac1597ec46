package dev.spanmint.processor.check;

import java.util.Optional;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * The javac plugin as a printer of the processor's messages. javac stops after a processor's error,
 * but goes on to the method bodies after the plugin's.
 */
public interface LateMessages {

  /** That of the compilation, if the plugin runs in it and the processor can reach it. */
  static Optional<LateMessages> of(Elements compilation) {
    return Handover.receiver(compilation).map(LateMessages.class::cast);
  }

  /** Whether any source uses the simple name, and so would not compile without that class. */
  boolean isNamedInSource(String simpleName);

  /** Prints once processing is over. Returns false, and does not, if the place has no source. */
  boolean printLater(
      Diagnostic.Kind kind,
      String message,
      Element element,
      @Nullable AnnotationMirror annotation,
      @Nullable AnnotationValue value);
}
