/**
 * Attribute keys, well-known values and metric definitions, for both editions of the conventions.
 */
@NullMarked
package dev.spanmint.semconv;

import org.jspecify.annotations.NullMarked;
