package dev.spanmint.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Records the parameter as a span attribute, before the span starts so that samplers see it. Null
 * leaves it out. The compiler checks the key and the type.
 *
 * <p>Text, a {@code char}, a {@code UUID} or an enum's name is recorded as a string, a whole number
 * as a long, and a {@code float} as a double. An array or a collection loses its null elements, and
 * an empty {@code Optional} is left out. A type variable counts as its bound.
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
   *
   * <p>The keys that describe one span are {@code error.type}, {@code server.address}, {@code
   * server.port}, {@code spanmint.*}, and {@code gen_ai.*} except the conversation's id and the
   * prompt's name and version.
   */
  boolean inherited() default false;
}
