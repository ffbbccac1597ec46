package dev.spanmint.processor.validate;

import static dev.spanmint.processor.check.Finding.quote;

import java.util.Optional;
import java.util.regex.Pattern;

/** What can be wrong with an {@code @AttributeSet}, under any compiler. */
public final class SetFaults {
  private static final Pattern MALFORMED = Pattern.compile("^$|^\\.|\\.$|\\.\\.|[\\s\\p{C}]");
  private static final Pattern RESERVED = Pattern.compile("(gen_ai|mcp|spanmint)(\\..*)?");

  private SetFaults() {}

  /** The message for a namespace that is malformed or reserved. */
  public static Optional<String> ofNamespace(String namespace) {
    return MALFORMED.matcher(namespace).find() || RESERVED.matcher(namespace).matches()
        ? Optional.of(
            "%s cannot be your namespace. Use dotted words of your own, such as \"acme\" or \"acme.shop\"."
                .formatted(quote(namespace)))
        : Optional.empty();
  }

  /** The message for a set that is another kind of type. */
  public static String noInterface(String type) {
    return "%s is no interface. Make it one, with a method for each attribute.".formatted(type);
  }

  /** The message for a member that is no plain accessor. */
  public static String noAttribute(String member) {
    return "%s cannot be an attribute. It must take no parameters and return %s."
        .formatted(member, AttributeRules.HOLDABLE);
  }

  /** The message for the second member that has a key. */
  public static String duplicate(String key, String first) {
    return "%s is already declared by %s. Rename one of the two.".formatted(quote(key), first);
  }
}
