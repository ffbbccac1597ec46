package dev.spanmint.samples.tenants;

import com.anthropic.client.AnthropicClient;
import dev.spanmint.AgentSpan;
import dev.spanmint.annotations.Agent;
import dev.spanmint.annotations.Attribute;
import dev.spanmint.annotations.Tool;
import dev.spanmint.annotations.ToolCallId;
import dev.spanmint.samples.kit.Latency;
import dev.spanmint.samples.kit.ToolLoop;

/** Answers the customers of several shops, and hands over a turn that costs too much. */
@Agent(name = "support", budgetUsd = 0.03)
public class SupportAgent {
  static final String TENANT = "tenant.id";

  private final AnthropicClient claude;
  private final Translator translator;

  public SupportAgent(AnthropicClient claude, Translator translator) {
    this.claude = claude;
    this.translator = translator;
  }

  public String answer(@Attribute(value = TENANT, inherited = true) String tenant, String text) {
    AgentSpan turn = AgentSpan.current();
    return new ToolLoop(claude, "claude-sonnet-5")
        .system("You answer the customers of " + tenant + " in a sentence.")
        .tool("search_web", "query", this::searchWeb)
        .tool("translate", "text", this::translate)
        .tool("track_parcel", "order", this::trackParcel)
        .answerUnless(() -> turn.spend().overBudget(), text)
        .orElse("I am passing this to a colleague.");
  }

  @Tool(name = "search_web", costUsd = 0.005)
  String searchWeb(@ToolCallId String callId, String query) {
    Latency.pause(80);
    return "The K2 kettle takes 220 to 240 volts.";
  }

  @Tool(name = "translate")
  String translate(@ToolCallId String callId, String text) {
    return translator.toEnglish(text);
  }

  @Tool(name = "track_parcel")
  String trackParcel(@ToolCallId String callId, String order) {
    Latency.pause(40);
    throw new IllegalStateException("The carrier is busy. Try again.");
  }
}
