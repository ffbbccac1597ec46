/** The Gradle plugin {@code dev.spanmint}. */
@NullMarked
package dev.spanmint.gradleplugin;

import org.jspecify.annotations.NullMarked;
