package dev.spanmint;

/** The kinds into which backends sort spans, each in its own words. */
enum BackendKind {
  AGENT("AGENT", "agent", "chain"),
  CHAIN("CHAIN", "chain", "chain"),
  MODEL("LLM", "generation", "llm"),
  EMBEDDING("EMBEDDING", "embedding", "embedding"),
  TOOL("TOOL", "tool", "tool"),
  RETRIEVER("RETRIEVER", "retriever", "retriever"),
  RERANKER("RERANKER", "retriever", "retriever"),
  GUARDRAIL("GUARDRAIL", "guardrail", "chain");

  final String openInference;
  final String langfuse;
  final String langSmith;

  BackendKind(String openInference, String langfuse, String langSmith) {
    this.openInference = openInference;
    this.langfuse = langfuse;
    this.langSmith = langSmith;
  }

  static BackendKind of(TypedSpan<?> span) {
    if (span instanceof ModelSpan<?> model) {
      return of(model.call);
    } else if (span instanceof AgentSpan) {
      return AGENT;
    } else if (span instanceof ToolSpan || (span instanceof McpSpan mcp && mcp.isExecution())) {
      return TOOL;
    } else if (span instanceof RetrievalSpan) {
      return RETRIEVER;
    }
    return span instanceof GuardrailSpan ? GUARDRAIL : CHAIN;
  }

  private static BackendKind of(ModelCall call) {
    return switch (call.kind) {
      case INFERENCE -> MODEL;
      case EMBEDDINGS -> EMBEDDING;
      case RERANK -> RERANKER;
      // Backends add up the usage of model calls alone.
      case CREATE_AGENT -> call.usage.isKnown() ? MODEL : AGENT;
      case PLAN, MEMORY, CUSTOM -> call.usage.isKnown() ? MODEL : CHAIN;
    };
  }
}
