package dev.spanmint.processor.model;

/** The access level of a generated class or member. */
public enum Visibility {
  PUBLIC,
  PROTECTED,
  PACKAGE
}
