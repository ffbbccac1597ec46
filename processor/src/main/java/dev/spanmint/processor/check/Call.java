package dev.spanmint.processor.check;

import dev.spanmint.processor.conventions.KeyType;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** A resolved call, as any compiler can describe it to {@link KeyCalls}. */
public interface Call {

  /** The method's name. */
  String name();

  /** The qualified name of the type that declares the method, or else of its package. */
  String owner();

  /** Whether the owner, or a supertype of it, has such a qualified name. */
  boolean isOwnerA(Predicate<String> name);

  /** Whether the first parameter is an {@code AttributeKey}. */
  boolean takesAttributeKey();

  /** The attribute type that holds values of the last parameter. */
  Optional<KeyType> valueType();

  /** One for each parameter, in their order. */
  List<Argument> arguments();

  /** An expression in a call. */
  interface Argument {

    /** Where it stands. */
    Place place();

    /** The expression itself, or each of its arms if it is a choice. */
    List<Argument> arms();

    /** Its value, if that is constant text. */
    Optional<String> text();

    /** The key, if it is an {@code AttributeKey} whose name is known. */
    Optional<String> key();

    /** The key, if it is one of {@link KeyConstants}. */
    Optional<String> libraryKey();

    /**
     * Gives the name and place of each value under {@code @Redact} that it holds whole. What a
     * method makes of one, such as a hash, may be safe.
     */
    void forEachRedacted(BiConsumer<String, Place> action);
  }
}
