/**
 * What a class was in Kotlin, before kapt or the compiler showed it as Java. Only {@code
 * KotlinMetadata} uses Kotlin's libraries, and it is loaded for the first Kotlin class.
 */
@NullMarked
package dev.spanmint.processor.kotlin;

import org.jspecify.annotations.NullMarked;
