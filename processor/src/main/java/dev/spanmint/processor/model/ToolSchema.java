package dev.spanmint.processor.model;

import java.util.Optional;

/** A tool as its agent's span describes it, with the JSON schema of its parameters. */
public record ToolSchema(String name, Optional<String> description, String parameters) {}
