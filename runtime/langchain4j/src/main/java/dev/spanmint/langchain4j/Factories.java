package dev.spanmint.langchain4j;

import dev.langchain4j.spi.ServiceHelper;
import java.util.Optional;

/** LangChain4j takes one factory of each kind, so ours yield to any other. */
final class Factories {
  private Factories() {}

  /** Goes by name, since another class loader may have a copy that would yield to ours. */
  static <F> Optional<F> otherThan(F ours, Class<F> kind) {
    return ServiceHelper.loadFactories(kind).stream()
        .filter(factory -> !factory.getClass().getName().equals(ours.getClass().getName()))
        .findFirst();
  }
}
