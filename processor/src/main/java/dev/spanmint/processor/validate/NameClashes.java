package dev.spanmint.processor.validate;

import com.palantir.javapoet.ClassName;

/** Says why a generated class cannot have its name, under any compiler. */
public final class NameClashes {
  private NameClashes() {}

  /** The message for a name that {@code rival}, which may be the same type, asked for first. */
  public static String withRival(ClassName name, String origin, String rival) {
    return origin.equals(rival)
        ? "%s would generate %s both as an @AttributeSet and for its spans. Split it into two types."
            .formatted(origin, name.simpleName())
        : "%s and %s would both generate %s. Rename one of the two."
            .formatted(rival, origin, name.simpleName());
  }

  /** The message for a name that a source file has. */
  public static String withSource(ClassName name, String origin) {
    return ("%s would generate %s, but that is already a source file. Rename one of the two, or delete"
            + " the file if an earlier build generated it.")
        .formatted(origin, name.canonicalName());
  }
}
