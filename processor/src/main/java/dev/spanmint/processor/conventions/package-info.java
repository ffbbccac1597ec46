/** The semantic conventions as data: the one source of the constants and of the attribute check. */
@NullMarked
package dev.spanmint.processor.conventions;

import org.jspecify.annotations.NullMarked;
