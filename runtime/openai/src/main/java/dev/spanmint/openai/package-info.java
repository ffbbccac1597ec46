/** Tracing for OpenAI's Java client. Start at {@link dev.spanmint.openai.OpenAiTracing}. */
@NullMarked
package dev.spanmint.openai;

import org.jspecify.annotations.NullMarked;
