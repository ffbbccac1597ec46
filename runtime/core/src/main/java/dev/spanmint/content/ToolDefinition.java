package dev.spanmint.content;

import org.jspecify.annotations.Nullable;

/**
 * A tool that a model may call.
 *
 * @param parametersSchema the JSON Schema of its arguments, as JSON text
 */
public record ToolDefinition(
    String name, @Nullable String description, @Nullable String parametersSchema) {}
