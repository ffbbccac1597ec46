/** The annotation processor: it reads declarations, validates them and writes their tracing. */
@NullMarked
package dev.spanmint.processor;

import org.jspecify.annotations.NullMarked;
