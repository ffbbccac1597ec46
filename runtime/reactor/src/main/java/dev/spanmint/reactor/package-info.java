/** Spans for Reactor's {@code Mono} and {@code Flux}, one for each subscription. */
@NullMarked
package dev.spanmint.reactor;

import org.jspecify.annotations.NullMarked;
