package dev.spanmint.processor.model;

import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import java.util.List;

/**
 * {@code TracedFoo}: a subclass of a class, or a decorator of an interface.
 *
 * @param tracesInterfaces whether a decorator around it would open each span a second time
 * @param forwarded the methods that it overrides only to pass the call on
 */
public record WrapperClass(
    GeneratedClass header,
    Form form,
    List<TypeVariableName> typeVariables,
    TypeName supertype,
    boolean isSerializable,
    boolean isComparable,
    boolean tracesInterfaces,
    List<Signature> constructors,
    List<TracedMethod> traced,
    List<Signature> forwarded) {

  /** How the wrapper relates to the user's type. */
  public enum Form {
    SUBCLASS,
    ABSTRACT_SUBCLASS,
    DECORATOR
  }

  /**
   * An override that runs inside the span that the helper of that name prepares.
   *
   * @param erasure how the runtime finds its declarations, as in {@code find(String, ?)}
   */
  public record TracedMethod(
      Signature signature, String erasure, String helper, ResultShape shape) {}
}
