package dev.spanmint.internal.content;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.Set;

/** JSON text that a user set on a content key, cut so that it keeps the shape that it came in. */
final class AttributeJson {
  private static final String INPUT_MESSAGES = "gen_ai.input.messages";
  private static final Set<String> LISTS =
      Set.of(
          INPUT_MESSAGES,
          "gen_ai.output.messages",
          "gen_ai.system_instructions",
          "gen_ai.retrieval.documents",
          "gen_ai.tool.definitions");
  private static final Set<String> LABELS =
      Set.of("role", "type", "name", "id", "finish_reason", "modality", "mime_type", "file_id");
  private static final Set<String> CONTENT =
      Set.of(
          "content", "arguments", "response", "description", "parameters", "parts", "score", "uri");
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
      if (newest != null) {
        Queue<Object> ahead = new ArrayDeque<>(List.of(newest));
        return ContainerNode.newestFirst(
            capture,
            () -> {
              Object message = ahead.isEmpty() ? tail.previous() : ahead.remove();
              return message == null ? null : element(message, key);
            });
      }
    }
    Object parsed = JsonText.parse(json, capture);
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
    Shape shape = new Shape(capture, PLACE);
    members
        .byName()
        .forEach(
            (name, value) -> {
              boolean documentId = name.equals("id") && key.endsWith(".documents");
              if (value instanceof JsonText.Text text && LABELS.contains(name) && !documentId) {
                shape.label(name, text.text());
              } else if (value instanceof JsonText.Text text
                  && name.equals("uri")
                  && text.whole()) {
                shape.text(name, JdkValues.address(text.text()));
              } else if (value instanceof Literal score && name.equals("score")) {
                shape.with(name, AtomNode.literal(score.json()));
              } else if (value instanceof JsonText.Items parts && name.equals("parts")) {
                shape.with(
                    name,
                    ContainerNode.overview(
                            capture, Sources.of(parts.list(), part -> element(part, key)))
                        .keepingFirst());
              } else if (name.startsWith("server_tool_call")) {
                shape.with(capture.label(name), element(value, key));
              } else {
                boolean known = LABELS.contains(name) || CONTENT.contains(name);
                shape.with(known ? name : capture.maskedLabel(name), values.node(value, PLACE));
              }
            });
    return shape.build();
  }
}
