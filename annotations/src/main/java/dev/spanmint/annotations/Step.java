package dev.spanmint.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Records each call as a {@code flow.node {type}} span: one step of a {@link Flow}. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Step {
  /** Identifies the step within its flow. Defaults to the method's name. */
  String id() default "";

  /** The kind of step, which names the span. Defaults to the method's name. */
  String type() default "";
}
