/** Spanmint's metrics in Micrometer's registry. */
@NullMarked
package dev.spanmint.springboot.metrics;

import org.jspecify.annotations.NullMarked;
