package dev.spanmint.processor.validate;

import dev.spanmint.processor.kotlin.KotlinClass;
import dev.spanmint.processor.read.Declarations;
import dev.spanmint.processor.read.Mirrors;
import dev.spanmint.processor.validate.WrapperRules.Obstacle;
import java.util.Optional;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;

/** Why a Kotlin declaration cannot be wrapped, in Kotlin's terms where Java's would mislead. */
final class KotlinObstacles {
  /** Reported only if the class itself can be wrapped. */
  static final Obstacle FINAL_FUNCTION =
      new Obstacle("is final, as Kotlin's functions are by default", "Mark it open");

  private KotlinObstacles() {}

  static Optional<Obstacle> ofType(Declarations declarations) {
    TypeElement type = declarations.type();
    return KotlinClass.of(type)
        .flatMap(
            kotlin ->
                switch (kotlin.form()) {
                  case OBJECT -> obstacle("is an object", "Make it an open class");
                  case DATA_CLASS -> obstacle("is a data class", WrapperRules.VIA_INTERFACE);
                  case SEALED -> obstacle("is sealed", "Declare the spans on its open subclasses");
                  default ->
                      type.getKind() == ElementKind.CLASS
                          ? ofClass(declarations)
                          : Optional.empty();
                });
  }

  private static Optional<Obstacle> ofClass(Declarations declarations) {
    TypeElement type = declarations.type();
    if (Mirrors.is(type, Modifier.FINAL)) {
      return obstacle(
          "is final, as Kotlin's classes are by default",
          "Mark the class and its traced functions open, or list an annotation that is on the class"
              + " itself, such as dev.spanmint.annotations.Agent, in the all-open compiler plugin");
    } else if (type.getNestingKind() == NestingKind.MEMBER && !Mirrors.is(type, Modifier.STATIC)) {
      return obstacle("is an inner class", "Remove inner");
    } else if (declarations.constructors().isEmpty()) {
      return obstacle(
          "has only constructors that are private or take a value class",
          "Add a constructor that Java can call");
    }
    return Optional.empty();
  }

  private static Optional<Obstacle> obstacle(String cause, String fix) {
    return Optional.of(new Obstacle(cause, fix));
  }
}
