package dev.spanmint.processor.view;

import dev.spanmint.processor.conventions.KeyType;
import java.util.List;
import java.util.Optional;

/** The type of a value. That of a variable or wildcard answers for its bound. */
public interface ValueView {
  /** The qualified name of its class in Java, boxed if it is a primitive, or else empty. */
  String className();

  /** How a message shows it. */
  String describe();

  /** The attribute type that holds its values, if one does. */
  Optional<KeyType> keyType();

  /** Whether it is an array of primitive bytes. */
  boolean isBytes();

  /** What it holds, if it is an array. */
  Optional<ValueView> arrayElement();

  /** A type argument of the named class, if it is or extends that. */
  Optional<ValueView> argumentOf(String className, int index);

  /** The names of its constants, if it is an enum. */
  Optional<List<String>> constants();

  /** Its parts, redacted or not, if it is a record or a data class. */
  Optional<List<Slot>> parts();

  /** Its direct subclasses, if it is sealed. */
  List<ValueView> cases();

  /** Equal for types that are written the same, wherever they occur. */
  Object identity();

  /**
   * A member of a JSON object.
   *
   * @param isOptional whether the language lets a caller leave it out or give null
   * @param annotations those on its declarations, and on the types that they are written with
   */
  record Slot(
      String name,
      ValueView type,
      boolean isOptional,
      List<? extends AnnotationView> annotations) {}
}
