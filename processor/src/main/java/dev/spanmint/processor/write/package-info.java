/** Transcribes the model into Java source. */
@NullMarked
package dev.spanmint.processor.write;

import org.jspecify.annotations.NullMarked;
