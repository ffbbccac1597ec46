/** Turns valid declarations into the model, and so settles all that the writers need to know. */
@NullMarked
package dev.spanmint.processor.translate;

import org.jspecify.annotations.NullMarked;
