/**
 * The attribute check. {@link dev.spanmint.processor.check.KeyRules} judges keys and knows no
 * compiler. The processor applies it to annotation values through {@link
 * dev.spanmint.processor.check.AnnotationCheck}, and a javac plugin applies it to method bodies.
 * The Kotlin plugin does both, and like javac's it describes calls to {@link
 * dev.spanmint.processor.check.KeyCalls}.
 */
@NullMarked
package dev.spanmint.processor.check;

import org.jspecify.annotations.NullMarked;
