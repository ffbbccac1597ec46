package dev.spanmint.samples.kit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A {@link Reply} as the Messages API would send it. */
final class WireFormat {
  static final ObjectMapper JSON = new ObjectMapper();

  private static final Pattern AFTER_SPACE = Pattern.compile("(?<= )");

  private WireFormat() {}

  static ObjectNode error(Reply.Failure failure) {
    return typed("error").set("error", typed(failure.type()).put("message", failure.message()));
  }

  static ObjectNode message(Reply reply, String model, int number) {
    ObjectNode message =
        typed("message")
            .put("id", "msg_" + number)
            .put("role", "assistant")
            .put("model", model)
            .put("stop_reason", reply.calls.isEmpty() ? "end_turn" : "tool_use")
            .putNull("stop_sequence");
    ArrayNode content = message.putArray("content");
    if (!reply.text.isEmpty()) {
      content.add(typed("text").put("text", reply.text));
    }
    for (Reply.Call call : reply.calls) {
      content.add(
          typed("tool_use")
              .put("id", "toolu_" + number + "_" + content.size())
              .put("name", call.tool())
              .<JsonNode>set("input", JSON.valueToTree(call.arguments())));
    }
    message
        .putObject("usage")
        .put("input_tokens", reply.usage.input())
        .put("output_tokens", reply.usage.output());
    if (reply.usage.cacheRead() > 0) {
      message.withObjectProperty("usage").put("cache_read_input_tokens", reply.usage.cacheRead());
    }
    return message;
  }

  /** The same message as server-sent events, with its text word by word. */
  static String events(ObjectNode message) {
    ObjectNode opening = message.deepCopy().putNull("stop_reason");
    opening.putArray("content");
    opening.withObjectProperty("usage").put("output_tokens", 1);
    List<ObjectNode> events = new ArrayList<>();
    events.add(typed("message_start").set("message", opening));
    for (int index = 0; index < message.path("content").size(); index++) {
      addBlock(message.path("content").path(index).deepCopy(), index, events);
    }
    ObjectNode closing = typed("message_delta");
    closing.putObject("delta").put("stop_reason", message.path("stop_reason").asText());
    events.add(closing.set("usage", message.path("usage")));
    events.add(typed("message_stop"));

    StringBuilder stream = new StringBuilder();
    for (ObjectNode event : events) {
      stream.append("event: " + event.path("type").asText() + "\ndata: " + event + "\n\n");
    }
    return stream.toString();
  }

  private static void addBlock(ObjectNode block, int index, List<ObjectNode> events) {
    List<ObjectNode> deltas;
    if (block.has("text")) {
      deltas =
          AFTER_SPACE
              .splitAsStream(block.path("text").asText())
              .map(word -> typed("text_delta").put("text", word))
              .toList();
      block.put("text", "");
    } else {
      deltas =
          List.of(typed("input_json_delta").put("partial_json", block.path("input").toString()));
      block.putObject("input");
    }
    events.add(typed("content_block_start").put("index", index).set("content_block", block));
    for (ObjectNode delta : deltas) {
      events.add(typed("content_block_delta").put("index", index).set("delta", delta));
    }
    events.add(typed("content_block_stop").put("index", index));
  }

  private static ObjectNode typed(String type) {
    return JSON.createObjectNode().put("type", type);
  }
}
