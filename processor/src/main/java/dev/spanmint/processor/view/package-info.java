/** Declarations as the shared rules see them. The processor and the Kotlin plugin fill these in. */
@NullMarked
package dev.spanmint.processor.view;

import org.jspecify.annotations.NullMarked;
