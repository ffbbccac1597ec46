/** What to generate, as immutable values that hold nothing of the compiler's. */
@NullMarked
package dev.spanmint.processor.model;

import org.jspecify.annotations.NullMarked;
