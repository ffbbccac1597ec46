package dev.spanmint.internal.profile;

import dev.spanmint.content.Message;
import dev.spanmint.content.Part;
import java.util.ArrayList;
import java.util.List;

/** Gives each tool result a message of its own, as OpenAI's format does. */
public final class ToolResults {
  private ToolResults() {}

  public static List<Message> apart(List<Message> messages) {
    List<Message> result = new ArrayList<>();
    try {
      messages.forEach(message -> split(message, result));
      return result;
    } catch (RuntimeException unreadable) {
      // The lists may be lazy views. The encoder skips only what it cannot read, and reports it.
      return messages;
    }
  }

  private static void split(Message message, List<Message> result) {
    List<Part> others = new ArrayList<>();
    for (Part part : message.parts()) {
      if (part instanceof Part.ToolResult) {
        if (!others.isEmpty()) {
          result.add(Message.of(message.role(), others));
          others = new ArrayList<>();
        }
        result.add(Message.of("tool", part));
      } else {
        others.add(part);
      }
    }
    if (!others.isEmpty() || message.parts().isEmpty()) {
      result.add(Message.of(message.role(), others));
    }
  }
}
