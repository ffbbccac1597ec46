package dev.spanmint.samples.mcp;

import com.anthropic.client.AnthropicClient;
import dev.spanmint.annotations.Agent;
import dev.spanmint.annotations.Tool;
import dev.spanmint.annotations.ToolCallId;
import dev.spanmint.samples.kit.Latency;
import dev.spanmint.samples.kit.ToolLoop;

@Agent(name = "hotel-scout")
public class HotelAgent {
  static final String MODEL = "claude-haiku-4-5";

  private final AnthropicClient claude;

  public HotelAgent(AnthropicClient claude) {
    this.claude = claude;
  }

  public String find(String city) {
    return new ToolLoop(claude, MODEL)
        .tool("list_rooms", "city", this::rooms)
        .answer("Pick a hotel in " + city);
  }

  @Tool(name = "list_rooms")
  String rooms(@ToolCallId String callId, String city) {
    Latency.pause(90);
    return "a room at the " + city + " Station Hotel";
  }
}
