package dev.spanmint.internal.content;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** JSON text that a user set on a content key, cut so that it keeps the shape that it came in. */
final class AttributeJson {
  private static final String INPUT_MESSAGES = "gen_ai.input.messages";
  private static final String DOCUMENTS = "gen_ai.retrieval.documents";
  private static final Set<String> LISTS =
      Set.of(
          INPUT_MESSAGES,
          "gen_ai.output.messages",
          "gen_ai.system_instructions",
          DOCUMENTS,
          "gen_ai.tool.definitions");
  private static final Set<String> MESSAGE_LABELS = Set.of("role", "finish_reason");
  private static final Set<String> PART_LABELS =
      Set.of("type", "name", "id", "modality", "mime_type", "file_id");
  private static final Set<String> CONTENT =
      Set.of(
          "content",
          "arguments",
          "response",
          "description",
          "parameters",
          "parts",
          "score",
          "uri",
          "id",
          "name",
          "server_tool_call",
          "server_tool_call_response");
  private static final Place PLACE = Place.ROOT;

  private final ValueNodes values;
  private final Capture capture;

  AttributeJson(ValueNodes values) {
    this.values = values;
    this.capture = values.capture;
  }

  Node node(String key, String json) {
    boolean newestFirst = key.equals(INPUT_MESSAGES);
    if (newestFirst && json.length() > capture.parseWindow()) {
      ArrayTail tail = new ArrayTail(json, capture);
      Object newest = tail.previous();
      if (newest == null && tail.gaveUp()) {
        return values.node(List.of(), PLACE);
      } else if (newest != null) {
        Queue<Object> ahead = new ArrayDeque<>(List.of(newest));
        return ContainerNode.newestFirst(
            capture,
            () -> {
              Object message = ahead.isEmpty() ? tail.previous() : ahead.remove();
              return message == null ? null : element(message, key);
            });
      }
    }
    return shaped(key, JsonText.parse(json, capture));
  }

  Node shaped(String key, Object parsed) {
    boolean newestFirst = key.equals(INPUT_MESSAGES);
    if (LISTS.contains(key) && parsed instanceof JsonText.Items items) {
      ContainerNode.Source source =
          Sources.skippingFaults(items.list(), newestFirst, capture, item -> element(item, key));
      return newestFirst
          ? ContainerNode.newestFirst(capture, source)
          : ContainerNode.array(capture, source);
    }
    return values.node(parsed, PLACE);
  }

  /** A message, part, document or tool, which keeps all of its members. */
  private Node element(Object element, String key) {
    if (!(element instanceof JsonText.Members members)) {
      return values.node(element, PLACE);
    }
    // A document's id or a speaker's name is the user's data, unlike a tool call's.
    Set<String> labels =
        key.equals(DOCUMENTS)
            ? Set.of()
            : members.byName().containsKey("role") ? MESSAGE_LABELS : PART_LABELS;
    Shape shape = new Shape(capture, PLACE);
    for (Map.Entry<String, Object> member : members.byName().entrySet()) {
      String name = member.getKey();
      if (labels.contains(name) && member.getValue() instanceof JsonText.Text text) {
        shape.label(name, text.text());
      } else {
        boolean known = labels.contains(name) || CONTENT.contains(name);
        shape.with(known ? name : capture.maskedLabel(name), content(name, member.getValue(), key));
      }
    }
    return shape.build();
  }

  private Node content(String name, Object value, String key) {
    if (name.equals("uri") && value instanceof JsonText.Text uri) {
      String address = UriScrubber.captured(uri.text(), uri.whole());
      return values.node(new JsonText.Text(address, uri.whole()), PLACE);
    } else if (name.equals("score") && value instanceof Literal score) {
      return AtomNode.literal(score.json());
    } else if (name.equals("parts") && value instanceof JsonText.Items parts) {
      return ContainerNode.overview(capture, Sources.of(parts.list(), part -> element(part, key)))
          .keepingFirst();
    }
    return name.startsWith("server_tool_call") ? element(value, key) : values.node(value, PLACE);
  }
}
