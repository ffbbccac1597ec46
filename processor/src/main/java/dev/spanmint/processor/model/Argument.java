package dev.spanmint.processor.model;

import com.palantir.javapoet.TypeName;
import java.util.List;
import java.util.Optional;

/**
 * A parameter of a span helper, and what the span does with it.
 *
 * @param label its name in captured content
 * @param isContent whether it is captured when content capture is on
 */
public record Argument(
    String name,
    String label,
    TypeName type,
    List<IdKind> ids,
    Optional<AttributeConstant> attribute,
    boolean isContent) {}
