package dev.spanmint.content;

/** A document that a retrieval found, and how relevant it is. */
public record Document(String id, double score) {}
