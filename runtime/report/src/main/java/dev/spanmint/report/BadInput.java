package dev.spanmint.report;

/** Stops the command with a message for its user. */
final class BadInput extends RuntimeException {
  private static final long serialVersionUID = 1;

  BadInput(String message) {
    super(message);
  }
}
