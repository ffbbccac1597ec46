package dev.spanmint.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Keeps a value out of captured content, even with capture on: a parameter, a method's result, a
 * record component or a Kotlin property. An exception message that quotes it is not recorded.
 *
 * <p>A record with a redacted component may also implement {@code CharSequence}, {@code Collection}
 * or {@code Map}. It is never read through those, and is left out as an attribute or an id.
 *
 * <p>To keep such components out of exception messages, arguments and results are searched for
 * them, unless their declared type can hold none, as with {@code List<String>}.
 *
 * <p>{@code TracedFoo.wrap} also obeys this annotation on the delegate's class and supertypes, and
 * then leaves out that value's attribute or id too. If the class cannot be read, everything is
 * redacted. If the delegate is a lambda, the objects that it has captured are looked at. It is
 * unknown which of their methods it calls, so on a method with another signature a redacted
 * parameter redacts all arguments, and a redacted result redacts the result.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({
  ElementType.PARAMETER,
  ElementType.METHOD,
  ElementType.RECORD_COMPONENT,
  ElementType.FIELD
})
public @interface Redact {}
