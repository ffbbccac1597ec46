package dev.spanmint.internal.wire;

import dev.spanmint.content.Message;
import dev.spanmint.content.Part;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates Gemini's contents. A part has no type: the member that it holds tells its kind. */
final class GeminiParts {
  private static final String CODE_EXECUTION = "code_execution";
  private static final List<String> KINDS =
      List.of(
          "functionCall",
          "functionResponse",
          "inlineData",
          "fileData",
          "executableCode",
          "codeExecutionResult",
          "toolCall",
          "toolResponse",
          "text");

  private GeminiParts() {}

  static Message message(Tree content) {
    Tree parts = content.get("parts");
    // The API has tools answer as the user; the conventions give them a role of their own.
    boolean fromTools =
        !parts.items().isEmpty()
            && parts.items().stream().allMatch(part -> part.get("functionResponse").isPresent());
    String role = content.get("role").text("user");
    return Message.of(
        fromTools ? "tool" : role.equals("model") ? "assistant" : role,
        parts.map(GeminiParts::part));
  }

  /** Returns the name of the member that holds a part's data, or "" if it has no known one. */
  static String kind(Tree part) {
    for (String kind : KINDS) {
      if (part.get(kind).isPresent()) {
        return kind;
      }
    }
    return "";
  }

  static boolean isThought(Tree part) {
    return Boolean.TRUE.equals(part.get("thought").value());
  }

  static Part part(Tree part) {
    String kind = kind(part);
    Tree data = part.get(kind);
    String id = data.get("id").text();
    String mimeType = data.get("mimeType").text();
    return switch (kind) {
      case "text" -> isThought(part) ? Part.reasoning(data.text("")) : Part.text(data.text(""));
      case "functionCall" -> Part.toolCall(id, data.get("name").text(""), data.get("args").value());
      case "functionResponse" -> Part.toolResult(id, data.get("response").value());
      case "inlineData" -> Part.base64(modality(mimeType), mimeType, data.get("data").text(""));
      case "fileData" -> Part.uri(modality(mimeType), mimeType, data.get("fileUri").text(""));
      case "executableCode" -> Part.serverToolCall(id, CODE_EXECUTION, data.value());
      case "codeExecutionResult" -> Part.serverToolResult(id, CODE_EXECUTION, data.value());
      case "toolCall" -> Part.serverToolCall(id, hostedTool(data), data.get("args").value());
      case "toolResponse" ->
          Part.serverToolResult(id, hostedTool(data), data.get("response").value());
      // The name alone: what an unknown part holds may be a signature or a credential.
      default -> Part.other("gemini." + part.names().findFirst().orElse("part"), null);
    };
  }

  private static String hostedTool(Tree use) {
    return use.get("toolType").text("").toLowerCase(Locale.ROOT);
  }

  private static String modality(@Nullable String mimeType) {
    return Stream.of("image", "audio", "video")
        .filter(modality -> mimeType != null && mimeType.startsWith(modality + "/"))
        .findFirst()
        .orElse("document");
  }
}
