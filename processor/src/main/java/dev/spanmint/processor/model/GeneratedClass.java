package dev.spanmint.processor.model;

import com.palantir.javapoet.ClassName;
import java.util.Set;

/**
 * What every generated class has, whatever its members.
 *
 * @param suppressedWarnings those that the user's own types would draw from it
 * @param shadowedNames simple names that mean something else in it, and so must be qualified
 */
public record GeneratedClass(
    ClassName name,
    ClassName origin,
    boolean isPublic,
    Set<String> suppressedWarnings,
    Set<String> shadowedNames,
    Nullness nullness) {

  /** Whether the user's type is in the scope of JSpecify's {@code @NullMarked}. */
  public enum Nullness {
    UNSPECIFIED,
    /** By its package or module, which covers the generated class too. */
    MARKED_AROUND,
    MARKED_ON_TYPE
  }
}
