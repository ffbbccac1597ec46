package dev.spanmint.samples.weather;

import com.anthropic.client.AnthropicClient;
import dev.spanmint.annotations.Agent;
import dev.spanmint.annotations.ConversationId;
import dev.spanmint.annotations.Tool;
import dev.spanmint.annotations.ToolCallId;
import dev.spanmint.samples.kit.ToolLoop;

@Agent(name = "weather-assistant")
public class WeatherAgent {
  private final AnthropicClient claude;

  public WeatherAgent(AnthropicClient claude) {
    this.claude = claude;
  }

  public String ask(@ConversationId String conversation, String question) {
    // Your own tool-calling loop goes here. This one knows nothing of tracing.
    return new ToolLoop(claude, "claude-sonnet-5")
        .tool("get_weather", "city", this::weather)
        .answer(question);
  }

  @Tool(name = "get_weather", description = "Current weather in a city")
  String weather(@ToolCallId String callId, String city) {
    return WeatherStation.report(city);
  }
}
