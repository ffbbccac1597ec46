/**
 * Writes content as JSON within a limit. Not public API.
 *
 * <p>A value becomes a tree of nodes that starts as the smallest valid JSON and grows, reading the
 * value only as it goes, until it is complete or the limit is spent. Nothing is written and then
 * cut, so the result is always valid and the work follows the limit rather than the input.
 */
@NullMarked
package dev.spanmint.internal.content;

import org.jspecify.annotations.NullMarked;
