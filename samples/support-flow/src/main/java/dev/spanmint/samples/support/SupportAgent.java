package dev.spanmint.samples.support;

import com.anthropic.client.AnthropicClient;
import dev.spanmint.annotations.Agent;
import dev.spanmint.annotations.ConversationId;
import dev.spanmint.annotations.Tool;
import dev.spanmint.annotations.ToolCallId;
import dev.spanmint.samples.kit.ToolLoop;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Talks to the customer, and hands questions about orders to a sub-agent. */
@Agent(name = "support-agent")
public class SupportAgent {
  private final Map<String, ToolLoop> dialogues = new ConcurrentHashMap<>();
  private final AnthropicClient claude;
  private final OrderAgent orders;

  public SupportAgent(AnthropicClient claude, OrderAgent orders) {
    this.claude = claude;
    this.orders = orders;
  }

  public String answer(@ConversationId String conversation, String prompt) {
    return dialogues.computeIfAbsent(conversation, id -> newDialogue()).answer(prompt);
  }

  @Tool(name = "check_order", description = "Has a specialist look into an order")
  String checkOrder(@ToolCallId String callId, String order) {
    return orders.investigate(order);
  }

  private ToolLoop newDialogue() {
    return new ToolLoop(claude, "claude-sonnet-5")
        .system("You answer a shop's customers in a sentence or two, from the help articles.")
        .tool("check_order", "order", this::checkOrder);
  }
}
