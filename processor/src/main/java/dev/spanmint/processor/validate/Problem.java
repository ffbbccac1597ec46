package dev.spanmint.processor.validate;

import javax.tools.Diagnostic;

/** The catalogue of the processor's own diagnostics. Those about keys are the attribute check's. */
public enum Problem {
  /** The type cannot have a wrapper: it is final, sealed, private, inner or has no constructor. */
  NOT_WRAPPABLE("NotWrappable"),
  /** The annotation is in a compact source file, where no generated code can reach it. */
  COMPACT_SOURCE("CompactSource"),
  /** The method is final, static or private, or package-private in another package. */
  NOT_OVERRIDABLE("NotOverridable"),
  /** The Kotlin plugin has no body that it could put inside the span. */
  NOT_TRACEABLE("NotTraceable"),
  /** A Kotlin function that the wrapper needs is one that Java cannot see. */
  HIDDEN_FUNCTION("HiddenFunction"),
  /** A signature that the wrapper must repeat names a type that the wrapper cannot. */
  INACCESSIBLE_TYPE("InaccessibleType"),
  /** A type's annotation has no entry point, or several candidates. */
  ENTRY_POINT("EntryPoint"),
  /** Two span annotations hold for one method. */
  CONFLICTING_SPANS("ConflictingSpans"),
  /** The annotation would do nothing where it stands. */
  NO_EFFECT("NoEffect"),
  /**
   * A name or key is blank, an amount is no amount of money, or an operation has an annotation of
   * its own.
   */
  INVALID_VALUE("InvalidValue"),
  /** A method sets one key twice. */
  DUPLICATE_ATTRIBUTE("DuplicateAttribute"),
  /** No attribute can hold the Java type. The attribute check uses this tag too. */
  ATTRIBUTE_TYPE("AttributeType"),
  /** A {@code @ResultAttribute}'s path leads nowhere. */
  RESULT_PATH("ResultPath"),
  /**
   * A value is both redacted and recorded as an attribute. The attribute check uses this tag too.
   */
  REDACTED_ATTRIBUTE("RedactedAttribute"),
  /** An {@code @AttributeSet} is not an interface of plain accessors. */
  INVALID_ATTRIBUTE_SET("InvalidAttributeSet"),
  /** A class that generated code needs is not on the class path. */
  MISSING_DEPENDENCY("MissingDependency"),
  /** A generated class's name is taken. */
  NAME_CLASH("NameClash"),
  /** The result is lazy or asynchronous in a way that the span cannot follow. A warning. */
  ENDS_EARLY("EndsEarly"),
  /** The processor failed, or could not write a file. */
  PROCESSOR_FAILURE("ProcessorFailure");

  private final String label;

  Problem(String label) {
    this.label = label;
  }

  /** What stands in brackets at the start of a message. */
  public String label() {
    return label;
  }

  /** Whether not even a wrapper without spans could be written. */
  boolean barsAnyWrapper() {
    return this == NOT_WRAPPABLE
        || this == INACCESSIBLE_TYPE
        || this == MISSING_DEPENDENCY
        || this == NAME_CLASH;
  }

  /** Error or warning. */
  public Diagnostic.Kind level() {
    return this == ENDS_EARLY ? Diagnostic.Kind.WARNING : Diagnostic.Kind.ERROR;
  }
}
