package dev.spanmint.processor.view;

import java.util.List;

/** A class, an interface or a Kotlin object. */
public interface ClassView<M extends MemberView> {
  /** Its declaration. */
  DeclarationView declaration();

  /** The methods that it declares or inherits. */
  List<M> members();

  /** Whether the methods that it declares open their spans in their own bodies. */
  boolean opensOwnSpans();

  /** Whether one class of its hierarchy extends or implements another, directly or not. */
  boolean isSubclass(DeclarationView one, DeclarationView other);
}
