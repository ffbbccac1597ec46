package dev.spanmint.processor.model;

import java.util.List;

/** {@code FooSpans}: a helper for each declaration. */
public record SpansClass(
    GeneratedClass header,
    List<SpanHelper> helpers,
    List<EncodedType> encodedTypes,
    List<ToolSchema> tools) {}
