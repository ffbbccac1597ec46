package dev.spanmint.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Records each call as an {@code invoke_workflow {name}} span, with its outcome and the tokens and
 * cost of all model calls below it. Its parts are {@link Step}s.
 *
 * <p>On a type, it marks the type's entry point: the methods that repeat the annotation, or else
 * its only public instance method that declares no span and does not override {@code Object}. None
 * or several is a compile error.
 *
 * <p>An inherited method can be that only method, but only if the type declares no candidate
 * itself. An element set on the method wins over the type's, and the type's over an inherited one.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Flow {
  /** The flow's name. Defaults to the method's or the type's name. */
  String name() default "";

  /** Your own identifier for the flow, recorded as {@code spanmint.flow.code}. */
  String code() default "";

  /**
   * What each call may spend, in US dollars. Past it, {@code FlowSpan.current().spend()} is over
   * budget and the span is marked; your code decides whether to stop. Left out, there is no budget.
   */
  double budgetUsd() default Double.NaN;
}
