package dev.spanmint.samples.mcp;

import com.anthropic.client.AnthropicClient;
import dev.spanmint.annotations.Agent;
import dev.spanmint.annotations.ConversationId;
import dev.spanmint.annotations.Tool;
import dev.spanmint.annotations.ToolCallId;
import dev.spanmint.samples.kit.Latency;
import dev.spanmint.samples.kit.ToolLoop;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.util.Map;

@Agent(name = "trip-planner")
public class TripAgent {
  private final AnthropicClient claude;
  private final McpSyncClient timetable;
  private final HotelAgent hotels;

  public TripAgent(AnthropicClient claude, McpSyncClient timetable, HotelAgent hotels) {
    this.claude = claude;
    this.timetable = timetable;
    this.hotels = hotels;
  }

  public String plan(@ConversationId String conversation, String wish) {
    return new ToolLoop(claude, "claude-sonnet-5")
        .system("Plan a trip: check the calendar, then find a train and a hotel.")
        .tool("check_calendar", "day", this::calendar)
        .tool("find_trains", "city", this::trains)
        .tool("find_hotel", "city", (callId, city) -> hotels.find(city))
        .answer(wish);
  }

  @Tool(name = "check_calendar")
  String calendar(@ToolCallId String callId, String day) {
    Latency.pause(60);
    return day + " is free";
  }

  /** The MCP call has this tool's name, so it is recorded on this tool's span. */
  @Tool(name = "find_trains")
  String trains(@ToolCallId String callId, String city) {
    var request = CallToolRequest.builder("find_trains").arguments(Map.of("city", city)).build();
    return ((TextContent) timetable.callTool(request).content().get(0)).text();
  }
}
