/** Wrappers that keep a span open for as long as a lazy result is in use. Not for applications. */
@NullMarked
package dev.spanmint.internal.lifetime;

import org.jspecify.annotations.NullMarked;
