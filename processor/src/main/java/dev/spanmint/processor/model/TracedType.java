package dev.spanmint.processor.model;

import java.util.Optional;

/** Everything that is generated for a type that declares spans. */
public record TracedType(
    AttributesClass attributes, SpansClass spans, Optional<WrapperClass> wrapper) {}
