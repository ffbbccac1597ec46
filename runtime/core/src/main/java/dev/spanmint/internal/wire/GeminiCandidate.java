package dev.spanmint.internal.wire;

import dev.spanmint.content.Json;
import dev.spanmint.content.Part;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One of the answers in a Gemini reply: why it ended, and the parts that are streamed. */
final class GeminiCandidate {
  static final String FILTERED = "content_filter";
  private static final Set<String> FILTERS =
      Set.of(
          "SAFETY",
          "RECITATION",
          "BLOCKLIST",
          "PROHIBITED_CONTENT",
          "SPII",
          "MODEL_ARMOR",
          "IMAGE_SAFETY",
          "IMAGE_PROHIBITED_CONTENT",
          "IMAGE_RECITATION");

  private final long index;
  private final Output output;
  private String reason = Reply.UNFINISHED;
  private boolean calledFunction;

  /** Streamed parts have no index, so text joins the last part if that is of its kind. */
  private String lastKind = "";

  private long lastPart;

  GeminiCandidate(long index, Output output) {
    this.index = index;
    this.output = output;
  }

  void finish(Tree finishReason) {
    String given = finishReason.nonEmptyText();
    if (given != null && !given.equals("FINISH_REASON_UNSPECIFIED")) {
      reason = FILTERS.contains(given) ? FILTERED : given;
    }
  }

  /** Gemini says {@code STOP} after a function call too. */
  String finishReason() {
    return calledFunction && reason.equals("STOP") ? "tool_call" : reason;
  }

  void read(Tree part, boolean streamed) {
    String kind = GeminiParts.kind(part);
    calledFunction |= kind.equals("functionCall");
    if (!streamed) {
      return;
    }
    switch (kind) {
      case "" -> {}
      case "text" -> appendText(part.get(kind).text(""), GeminiParts.isThought(part));
      case "functionCall" -> appendCall(part.get(kind));
      default -> {
        Part whole = GeminiParts.part(part);
        output.open(index, next(kind), none -> whole);
        output.otherOutput();
      }
    }
  }

  private long next(String kind) {
    lastKind = kind;
    return ++lastPart;
  }

  private void appendText(String text, boolean thought) {
    String kind = thought ? "thought" : "text";
    if (!text.isEmpty()) {
      long key = kind.equals(lastKind) ? lastPart : next(kind);
      output.append(index, key, text, thought ? Part::reasoning : Part::text);
    }
  }

  /** A call comes whole, unless Vertex was asked to send its arguments after it, piece by piece. */
  private void appendCall(Tree call) {
    String id = call.get("id").text();
    String name = call.get("name").nonEmptyText();
    boolean whole = call.get("args").isPresent();
    if (name != null) {
      output.open(
          index,
          next("functionCall"),
          json -> Part.toolCall(id, name, whole ? new Json(json) : joined(json)));
      output.otherOutput();
    }
    if (lastKind.equals("functionCall")) {
      output.append(index, lastPart, Trees.json(call.get("args")));
      for (Tree piece : call.get("partialArgs").items()) {
        output.append(index, lastPart, Trees.json(piece) + ",");
      }
    }
  }

  /** Returns each argument under its path, from JSON objects that each end with a comma. */
  private static @Nullable Object joined(String pieces) {
    Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
    byte[] array = ("[" + pieces + "null]").getBytes(StandardCharsets.UTF_8);
    for (Tree piece : Trees.parse(array).items()) {
      if (piece.isPresent()) {
        String path = piece.get("jsonPath").text("").replace("$.", "");
        Tree text = piece.get("stringValue");
        arguments.put(
            path,
            arguments.get(path) instanceof String start
                ? start + text.text("")
                : text.or(piece.get("numberValue")).or(piece.get("boolValue")).value());
      }
    }
    return arguments.isEmpty() ? null : arguments;
  }
}
