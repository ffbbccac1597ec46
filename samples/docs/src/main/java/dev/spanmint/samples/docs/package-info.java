/** Code that the docs quote. */
@NullMarked
package dev.spanmint.samples.docs;

import org.jspecify.annotations.NullMarked;
