package weather;

import dev.spanmint.annotations.Agent;
import dev.spanmint.annotations.Attribute;
import dev.spanmint.annotations.Chat;
import dev.spanmint.annotations.ConversationId;
import dev.spanmint.annotations.Redact;
import dev.spanmint.annotations.ResultAttribute;
import dev.spanmint.annotations.Tool;
import dev.spanmint.annotations.ToolCallId;

@Agent(name = "weather-assistant")
public class WeatherAgent {
  record Place(String city, @Redact String street) {}

  record Usage(int inputTokens, int outputTokens) {}

  record Reply(String text, Usage usage) {}

  private final String greeting;

  public WeatherAgent(String greeting) {
    this.greeting = greeting;
  }

  public String ask(@ConversationId String conversation, String question) {
    return complete("claude-sonnet-5", weather("call-1", new Place(question, "Nile St"))).text();
  }

  @Tool(name = "get_weather", description = "Current weather in a city")
  String weather(@ToolCallId String callId, Place place) {
    return "Sunny in " + place.city();
  }

  @Chat(provider = "anthropic")
  @ResultAttribute(key = "gen_ai.usage.input_tokens", from = "usage.inputTokens")
  @ResultAttribute(key = "gen_ai.usage.output_tokens", from = "usage.outputTokens")
  Reply complete(@Attribute("gen_ai.request.model") String model, @Redact String prompt) {
    return new Reply(greeting + prompt, new Usage(512, 41));
  }
}
