package dev.spanmint.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Records each call as a span for an operation that has no annotation of its own. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Operation {
  /**
   * The operation: {@code plan}, {@code create_agent}, a memory operation such as {@code
   * search_memory}, {@code text_completion}, {@code generate_content}, or one of your own such as
   * {@code rerank}.
   */
  String value();
}
