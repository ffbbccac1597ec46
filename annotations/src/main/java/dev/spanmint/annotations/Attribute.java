package dev.spanmint.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Records the parameter as a span attribute, before the span starts so that samplers see it. Null
 * leaves it out. The compiler checks the key and the type.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Attribute {
  /** The attribute's key. {@code gen_ai.request.model} also names a model call's span. */
  String value();

  /**
   * Whether every span below this one gets the attribute too, as a tenant's id should. Content
   * cannot be inherited, nor can a key that describes one span, such as a tool's name.
   */
  boolean inherited() default false;
}
