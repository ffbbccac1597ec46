/** An annotated agent with one tool. */
@NullMarked
package dev.spanmint.samples.weather;

import org.jspecify.annotations.NullMarked;
