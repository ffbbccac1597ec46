/** Finds out what the user's types declare, with inheritance and defaults applied. */
@NullMarked
package dev.spanmint.processor.read;

import org.jspecify.annotations.NullMarked;
