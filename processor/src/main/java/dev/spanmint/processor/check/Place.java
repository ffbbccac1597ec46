package dev.spanmint.processor.check;

import dev.spanmint.processor.conventions.KeyType;
import org.jspecify.annotations.Nullable;

/** A spot in the user's source that a finding can point at. */
public interface Place {

  /** How a message about another place refers to this one. */
  String describe();

  /** Whether a suppression around it names the tag. */
  boolean suppresses(Tag tag);

  /** Hands the finding to the compiler. */
  void print(Finding finding);

  /** Prints the finding, unless it is suppressed here. */
  default void report(Finding finding) {
    if (!suppresses(finding.tag())) {
      print(finding);
    }
  }

  /** Judges a key that is spelt here, with its type if that is known. */
  default void checkKey(KeyRules rules, String key, @Nullable KeyType type) {
    // A key's first use fixes its type for all later ones. Where the type check is suppressed, pass
    // no type, so that this use cannot be that first one.
    KeyType held = suppresses(Tag.ATTRIBUTE_TYPE) ? null : type;
    rules.checkKey(key, held, this::describe).ifPresent(this::report);
  }

  /** Judges a value that is spelt here. */
  default void checkValue(KeyRules rules, String key, String value) {
    rules.checkValue(key, value).ifPresent(this::report);
  }

  /** Judges a key that is asked for on many spans here. */
  default void checkInherited(KeyRules rules, String key, Inheritance way) {
    rules.checkInherited(key, way).ifPresent(this::report);
  }

  /** Does the work, and turns a fault in it into a warning here. */
  default void guard(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError fault) {
      print(Finding.ofFault(fault, describe()));
    }
  }
}
