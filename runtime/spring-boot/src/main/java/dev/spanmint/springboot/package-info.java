/** Spring Boot's auto-configuration of Spanmint, and of the beans that have its annotations. */
@NullMarked
package dev.spanmint.springboot;

import org.jspecify.annotations.NullMarked;
