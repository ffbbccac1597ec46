package dev.spanmint.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Records each call as an {@code invoke_agent {name}} span, with the tokens and cost of all model
 * calls below it. Use it where a model picks the next step; where your code does, use {@link Flow}.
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
public @interface Agent {
  /** The agent's name, from a small fixed set. Defaults to the method's or the type's name. */
  String name() default "";

  /** What the agent does. */
  String description() default "";

  /** The agent's id at the service that hosts it. */
  String id() default "";

  /** The agent's version. */
  String version() default "";

  /** The model provider, such as {@code anthropic}. Defaults to that of the first model call. */
  String provider() default "";

  /** The model, for an agent that uses only one. */
  String model() default "";

  /**
   * What each call may spend, in US dollars. Past it, {@code AgentSpan.current().spend()} is over
   * budget and the span is marked; your code decides whether to stop. Left out, there is no budget.
   */
  double budgetUsd() default Double.NaN;
}
