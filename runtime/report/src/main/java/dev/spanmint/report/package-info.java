/**
 * Turns OTLP JSON files into a table and a page.
 *
 * <p>A span that is given twice counts once, log events show on their spans, and metrics are
 * ignored. {@code .ci/full report} checks that 200,000 spans take under 15 seconds in a 512 MB
 * heap, and that ten times as many fit it too.
 */
@NullMarked
package dev.spanmint.report;

import org.jspecify.annotations.NullMarked;
