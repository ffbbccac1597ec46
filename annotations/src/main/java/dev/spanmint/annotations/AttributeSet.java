package dev.spanmint.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares your own attributes, one for each method of an interface, and closes their namespace:
 * any other key in it fails the build.
 *
 * <p>{@code @AttributeSet("acme") interface Acme { String tenantId(); }} declares {@code
 * acme.tenant_id} and generates {@code AcmeAttributes.TENANT_ID}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface AttributeSet {
  /** The namespace, without a trailing dot. */
  String value();
}
