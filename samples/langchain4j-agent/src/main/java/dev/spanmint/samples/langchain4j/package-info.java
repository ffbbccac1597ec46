/** A LangChain4j AI service. Two calls at set-up are all the tracing code that it has. */
@NullMarked
package dev.spanmint.samples.langchain4j;

import org.jspecify.annotations.NullMarked;
