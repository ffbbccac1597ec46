package dev.spanmint.processor.read;

import javax.lang.model.element.Element;

/** A declaration uses a type or constant that does not exist yet. A later round may bring it. */
public final class UnresolvedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Element user;

  UnresolvedException(String missing, Element user) {
    super(missing, null, false, false);
    this.user = user;
  }

  /** The declaration that uses it. */
  public Element user() {
    return user;
  }
}
