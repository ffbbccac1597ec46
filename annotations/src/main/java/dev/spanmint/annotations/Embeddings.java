package dev.spanmint.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Records each call as an {@code embeddings {model}} client span, for a model client that has no
 * adapter. Usage given by {@link ResultAttribute} is priced and counted into the totals.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Embeddings {
  /** The model provider, such as {@code openai}. With the model, it selects the price. */
  String provider() default "";

  /**
   * The model asked for. For one that varies, put {@code @Attribute("gen_ai.request.model")} on a
   * parameter.
   */
  String model() default "";
}
