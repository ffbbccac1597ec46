/**
 * Tracing for Anthropic's Java client. Start at {@link dev.spanmint.anthropic.AnthropicTracing}.
 */
@NullMarked
package dev.spanmint.anthropic;

import org.jspecify.annotations.NullMarked;
