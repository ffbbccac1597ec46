package dev.spanmint.soak.adapters;

import dev.spanmint.ToolSpan;
import dev.spanmint.soak.Turn;

/** The tool that the model asks a framework for. The framework's adapter starts its span. */
public final class PaidTool {
  @dev.langchain4j.agent.tool.Tool
  @org.springframework.ai.tool.annotation.Tool
  public String t(long turn) {
    ToolSpan.current().costUsd(Turn.TOOL_USD);
    return StandIn.lastPrompt(turn);
  }
}
