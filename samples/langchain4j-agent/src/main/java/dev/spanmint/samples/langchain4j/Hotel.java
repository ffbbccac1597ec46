package dev.spanmint.samples.langchain4j;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.rag.content.Content;
import dev.spanmint.samples.kit.Latency;
import java.util.List;

/** What the concierge can look up. */
final class Hotel {
  @Tool(name = "free_rooms", value = "How many rooms are free on a day")
  int freeRooms(@P(name = "day", description = "A day of the week") String day) {
    Latency.pause(120);
    return day.equals("Friday") ? 3 : 0;
  }

  static List<Content> houseRules() {
    Latency.pause(60);
    return List.of(Content.from("Dogs are welcome."));
  }
}
