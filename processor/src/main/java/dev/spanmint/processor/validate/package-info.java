/** Finds the mistakes in declarations, and says how to fix each. */
@NullMarked
package dev.spanmint.processor.validate;

import org.jspecify.annotations.NullMarked;
