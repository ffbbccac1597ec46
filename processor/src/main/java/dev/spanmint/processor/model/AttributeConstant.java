package dev.spanmint.processor.model;

import dev.spanmint.processor.conventions.KeyType;

/** An {@code AttributeKey} constant of a generated {@code FooAttributes}. */
public record AttributeConstant(String name, String key, KeyType type) {}
