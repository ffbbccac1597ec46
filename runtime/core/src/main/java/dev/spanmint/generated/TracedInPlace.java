package dev.spanmint.generated;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** What the Kotlin plugin puts on kapt's stub of a class that it traces, for the processor. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface TracedInPlace {}
