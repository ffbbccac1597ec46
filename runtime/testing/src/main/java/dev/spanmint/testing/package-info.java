/**
 * Tests for agents, with no backend. {@link dev.spanmint.testing.TraceRecorder} needs no test
 * library. The classes for JUnit, AssertJ and Spring use the version that the application has.
 */
@NullMarked
package dev.spanmint.testing;

import org.jspecify.annotations.NullMarked;
