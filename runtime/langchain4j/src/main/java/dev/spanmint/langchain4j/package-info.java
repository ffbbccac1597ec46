/** Spans for LangChain4j's model calls and token streams. */
@NullMarked
package dev.spanmint.langchain4j;

import org.jspecify.annotations.NullMarked;
