/**
 * Declares spans. For an annotated type {@code Foo}, the Spanmint processor generates the wrapper
 * {@code TracedFoo}, the typed helpers {@code FooSpans} and the constants {@code FooAttributes}.
 * Annotations on an interface's or a superclass's method hold for its overrides.
 */
@NullMarked
package dev.spanmint.annotations;

import org.jspecify.annotations.NullMarked;
