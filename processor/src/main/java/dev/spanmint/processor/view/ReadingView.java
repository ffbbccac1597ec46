package dev.spanmint.processor.view;

import java.util.List;
import java.util.Optional;

/** A {@code @ResultAttribute}, with its path followed as far as it goes. */
public interface ReadingView {
  /** The attribute, with the type at which the path arrives. */
  DeclaredAttribute attribute();

  /** The members on the path that are redacted. */
  List<? extends DeclarationView> redactedSteps();

  /** The members on the path that may be redacted by a mark that this compiler cannot see. */
  default List<? extends DeclarationView> doubtfulSteps() {
    return List.of();
  }

  /** Where the path went on, but the type did not. */
  Optional<DeadEnd> deadEnd();

  /** A name that the type does not have, and those that it does. */
  record DeadEnd(String name, List<String> available) {}
}
