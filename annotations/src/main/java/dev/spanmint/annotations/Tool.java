package dev.spanmint.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Records each call as an {@code execute_tool {name}} span. The arguments and the result are left
 * out unless content capture is on.
 *
 * <p>The tool gets a JSON Schema of its arguments. An argument is required there unless it is an
 * {@code Optional}, is nullable, has a Kotlin default, or has {@code required = false} in Spring
 * AI's {@code @ToolParam} or LangChain4j's {@code @P}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Tool {
  /** The name that the model calls the tool by. Defaults to the method's name. */
  String name() default "";

  /** What the tool does. */
  String description() default "";

  /** One of {@code function}, {@code extension} and {@code datastore}. */
  String type() default "function";

  /**
   * The fixed price of each call, in US dollars, which counts into the totals and budgets above.
   * For one that varies, record {@code spanmint.cost_usd} with {@link ResultAttribute}. Left out,
   * no cost is recorded.
   */
  double costUsd() default Double.NaN;
}
