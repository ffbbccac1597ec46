package dev.spanmint.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Asks for the span helpers and attribute constants only, with no wrapper: for a final class, a
 * record, an enum, or final, static and private methods. The code then opens its spans itself,
 * through the generated {@code FooSpans}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface ManualSpans {}
