package dev.spanmint.samples.kit;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;

/**
 * What a {@link Script} may want to know of a request.
 *
 * @param system the system prompt, or empty
 * @param question the user's latest text
 * @param toolResults the results that the last message carries; empty at the start of a turn
 */
public record Request(String model, String system, String question, List<String> toolResults) {
  static Request of(JsonNode body) {
    String question = "";
    List<String> toolResults = new ArrayList<>();
    for (JsonNode message : body.path("messages")) {
      JsonNode content = message.path("content");
      if (message.path("role").asText().equals("user") && !text(content).isEmpty()) {
        question = text(content);
      }
      toolResults.clear();
      for (JsonNode block : content) {
        if (block.path("type").asText().equals("tool_result")) {
          toolResults.add(text(block.path("content")));
        }
      }
    }
    return new Request(
        body.path("model").asText(), text(body.path("system")), question, List.copyOf(toolResults));
  }

  /** The API takes text either as a string or as a list of blocks. */
  private static String text(JsonNode content) {
    StringBuilder text = new StringBuilder(content.asText());
    content.forEach(block -> text.append(block.path("text").asText()));
    return text.toString();
  }
}
