/** Typed GenAI spans on the OpenTelemetry API. Start at {@link dev.spanmint.Spanmint}. */
@NullMarked
package dev.spanmint;

import org.jspecify.annotations.NullMarked;
