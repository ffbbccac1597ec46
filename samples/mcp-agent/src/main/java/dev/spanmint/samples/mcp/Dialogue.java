package dev.spanmint.samples.mcp;

import dev.spanmint.samples.kit.Reply;
import dev.spanmint.samples.kit.Request;
import java.util.List;
import java.util.Map;

/** What the stand-in for the model says: it calls every tool, and then repeats what they found. */
final class Dialogue {
  private Dialogue() {}

  static Reply replyTo(Request request) {
    String question = request.question();
    Map<String, String> city = Map.of("city", question.substring(question.lastIndexOf(' ') + 1));
    List<String> found = request.toolResults();
    if (request.model().equals(HotelAgent.MODEL)) {
      return found.isEmpty()
          ? Reply.toolCall("list_rooms", city).usage(210, 32).afterMillis(200)
          : Reply.text(found.get(0)).usage(268, 14).afterMillis(200);
    }
    if (found.isEmpty()) {
      return Reply.toolCall("check_calendar", Map.of("day", "Friday"))
          .andToolCall("find_trains", city)
          .andToolCall("find_hotel", city)
          .usage(640, 96)
          .afterMillis(400);
    }
    return Reply.text("%s: take %s, and %s.".formatted(found.toArray()))
        .usage(802, 38)
        .afterMillis(500);
  }
}
