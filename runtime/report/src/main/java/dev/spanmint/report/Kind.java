package dev.spanmint.report;

/** What a span stands for. */
enum Kind {
  AGENT("agent"),
  FLOW("flow"),
  STEP("step"),
  CHAT("model"),
  EMBEDDINGS("model"),
  RERANK("model"),
  TOOL("tool"),
  RETRIEVAL("retrieval"),
  GUARDRAIL("guardrail"),
  /** Any other GenAI operation. */
  OPERATION("other"),
  /** No GenAI work, such as an HTTP request. */
  PLAIN("other");

  final String onPage;

  Kind(String onPage) {
    this.onPage = onPage;
  }

  static Kind of(RawSpan span) {
    String operation = span.text("gen_ai.operation.name");
    if (span.attributes.containsKey("spanmint.flow.node.type")) {
      return STEP;
    } else if (operation == null) {
      return span.text("gen_ai.request.model", "gen_ai.response.model") != null
          ? CHAT
          : span.attributes.keySet().stream().anyMatch(Kind::isGenAi) ? OPERATION : PLAIN;
    }
    return switch (operation) {
      case "invoke_agent" -> AGENT;
      case "invoke_workflow" -> FLOW;
      case "chat", "text_completion", "generate_content", "call_llm" -> CHAT;
      case "embeddings", "embedding" -> EMBEDDINGS;
      case "rerank" -> RERANK;
      case "execute_tool" -> TOOL;
      case "retrieval" -> RETRIEVAL;
      case "guardrail" -> GUARDRAIL;
      default -> OPERATION;
    };
  }

  private static boolean isGenAi(String key) {
    return key.startsWith("gen_ai.") || key.startsWith("spanmint.");
  }

  boolean hasTotals() {
    return this == AGENT || this == FLOW;
  }

  boolean alwaysCallsModel() {
    return this == CHAT || this == EMBEDDINGS;
  }

  boolean isModel() {
    return alwaysCallsModel() || this == RERANK;
  }
}
