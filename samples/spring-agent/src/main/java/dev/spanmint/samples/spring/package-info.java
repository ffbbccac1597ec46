/** A Spring Boot service on Spring AI. Its annotations are all the tracing code that it has. */
@NullMarked
package dev.spanmint.samples.spring;

import org.jspecify.annotations.NullMarked;
