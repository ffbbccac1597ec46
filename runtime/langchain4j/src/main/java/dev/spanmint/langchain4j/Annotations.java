package dev.spanmint.langchain4j;

import dev.spanmint.annotations.Redact;
import dev.spanmint.generated.Traced;
import java.lang.annotation.Annotation;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds Spanmint's annotations, whose spans make an adapter's needless. */
final class Annotations {
  private Annotations() {}

  /** Tells whether the object is of a generated class that opens a span of this kind. */
  static boolean isTracedAs(Class<? extends Annotation> kind, @Nullable Object object) {
    return object instanceof Traced && isIn(object.getClass().getSuperclass(), kind);
  }

  /** Tells whether a public method of the type redacts its result or an argument. */
  static boolean redactsIn(Class<?> type) {
    return isIn(type, Redact.class)
        || Stream.of(type.getMethods())
            .flatMap(method -> Stream.of(method.getParameters()))
            .anyMatch(parameter -> parameter.isAnnotationPresent(Redact.class));
  }

  /** Tells whether the annotation is on the type, or on one of its public methods. */
  static boolean isIn(Class<?> type, Class<? extends Annotation> kind) {
    return type.isAnnotationPresent(kind)
        || Stream.of(type.getMethods()).anyMatch(method -> method.isAnnotationPresent(kind));
  }
}
