package dev.spanmint.generated;

/**
 * Marks a wrapper that traces the annotated interfaces that it implements, so that {@code wrap}
 * adds no second span. It has no methods, since those would make Spring proxy it by interface.
 */
public interface Traced {}
