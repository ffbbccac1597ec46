/** The benchmarks behind docs/performance.md. */
@NullMarked
package dev.spanmint.samples.benchmarks;

import org.jspecify.annotations.NullMarked;
