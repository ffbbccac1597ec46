package dev.spanmint.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Records each call as a {@code chat {model}} client span, for a model client that has no adapter.
 * Usage given by {@link ResultAttribute} is priced and counted into the totals.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Chat {
  /** The model provider, such as {@code anthropic}. With the model, it selects the price. */
  String provider() default "";

  /**
   * The model asked for. For one that varies, put {@code @Attribute("gen_ai.request.model")} on a
   * parameter.
   */
  String model() default "";

  /** The name of the prompt template. */
  String prompt() default "";

  /** The version of the template that {@link #prompt} names. */
  String promptVersion() default "";
}
