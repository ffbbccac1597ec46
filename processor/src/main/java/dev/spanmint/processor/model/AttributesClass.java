package dev.spanmint.processor.model;

import java.util.List;

/** {@code FooAttributes}: the keys of a traced type or of an attribute set. */
public record AttributesClass(GeneratedClass header, List<AttributeConstant> constants) {}
