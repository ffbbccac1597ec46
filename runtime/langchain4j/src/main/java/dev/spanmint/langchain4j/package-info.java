/** Spans for LangChain4j's models, AI services and agents. */
@NullMarked
package dev.spanmint.langchain4j;

import org.jspecify.annotations.NullMarked;
