package dev.spanmint.internal.usage;

import static java.util.Objects.requireNonNullElse;

import dev.spanmint.semconv.GenAiAttributes.GenAiOperationNameValues;

/** The operations that may use a model, grouped by how they are named and counted. */
public enum OperationKind {
  INFERENCE,
  EMBEDDINGS,
  CREATE_AGENT,
  PLAN,
  MEMORY,
  RERANK,
  CUSTOM;

  public static OperationKind of(String operation) {
    return switch (requireNonNullElse(operation, "")) {
      case GenAiOperationNameValues.CHAT,
          GenAiOperationNameValues.TEXT_COMPLETION,
          GenAiOperationNameValues.GENERATE_CONTENT ->
          INFERENCE;
      case GenAiOperationNameValues.EMBEDDINGS -> EMBEDDINGS;
      case GenAiOperationNameValues.CREATE_AGENT -> CREATE_AGENT;
      case GenAiOperationNameValues.PLAN -> PLAN;
      case GenAiOperationNameValues.SEARCH_MEMORY,
          GenAiOperationNameValues.CREATE_MEMORY,
          GenAiOperationNameValues.UPDATE_MEMORY,
          GenAiOperationNameValues.UPSERT_MEMORY,
          GenAiOperationNameValues.DELETE_MEMORY,
          GenAiOperationNameValues.CREATE_MEMORY_STORE,
          GenAiOperationNameValues.DELETE_MEMORY_STORE ->
          MEMORY;
      case "rerank" -> RERANK;
      default -> CUSTOM;
    };
  }

  /** The others are model calls only if they are given usage. */
  public boolean alwaysCallsModel() {
    return this == INFERENCE || this == EMBEDDINGS;
  }

  boolean hasOutputTokens() {
    return this != EMBEDDINGS && this != RERANK;
  }
}
