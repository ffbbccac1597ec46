package dev.spanmint.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Records a part of the result as a span attribute. For a future it reads the value; for a stream,
 * each element, and the last value found stands.
 *
 * <pre>
 * &#64;ResultAttribute(key = "gen_ai.usage.input_tokens", from = "usage.inputTokens")
 * </pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@Repeatable(ResultAttribute.List.class)
public @interface ResultAttribute {
  /**
   * The attribute's key. {@code gen_ai.response.finish_reasons} takes a list or a single string.
   *
   * <p>In Kotlin, the key is sure to get a constant in {@code FooAttributes} only if the result's
   * types are written out, not inferred.
   */
  String key();

  /**
   * A dotted path through accessors, getters, fields and {@code Optional}, resolved at compile
   * time. A null on the way leaves the attribute out. Defaults to the result itself.
   *
   * <p>Each name {@code x} means the first that exists of {@code x()}, {@code getX()}, {@code
   * isX()} and the field {@code x}. That member must be visible in the annotated type's package and
   * declare no checked exception. An accessor that throws leaves the attribute out.
   */
  String from() default "";

  /** Holds repeated annotations; the compiler writes it for you. */
  @Documented
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.METHOD)
  @interface List {
    /** The repeated annotations. */
    ResultAttribute[] value();
  }
}
