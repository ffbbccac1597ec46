/** Traces LangChain4j's models, AI services and agents under Spring Boot. */
@NullMarked
package dev.spanmint.springboot.langchain4j;

import org.jspecify.annotations.NullMarked;
