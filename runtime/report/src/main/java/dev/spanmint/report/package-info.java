/** Turns OTLP JSON files into a table and a page. */
@NullMarked
package dev.spanmint.report;

import org.jspecify.annotations.NullMarked;
