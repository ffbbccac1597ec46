package dev.spanmint.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Records each call as a {@code retrieval} span. The query and the documents are left out unless
 * content capture is on.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Retrieval {
  /** The id of the index or store that is searched. */
  String dataSource() default "";

  /**
   * The fixed price of each call, in US dollars, which counts into the totals and budgets above.
   * For one that varies, record {@code spanmint.cost_usd} with {@link ResultAttribute}. Left out,
   * no cost is recorded.
   */
  double costUsd() default Double.NaN;
}
