/** A support conversation, traced turn by turn. */
@NullMarked
package dev.spanmint.samples.support;

import org.jspecify.annotations.NullMarked;
