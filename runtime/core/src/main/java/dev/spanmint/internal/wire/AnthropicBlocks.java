package dev.spanmint.internal.wire;

import dev.spanmint.content.Message;
import dev.spanmint.content.Part;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Translates Anthropic's messages and content blocks. */
final class AnthropicBlocks {
  private static final String RESULT_SUFFIX = "_tool_result";

  private AnthropicBlocks() {}

  static Message message(Tree message) {
    Tree content = message.get("content");
    List<Tree> blocks = content.items();
    // The API has tools answer as the user; the conventions give them a role of their own.
    boolean fromTools =
        !blocks.isEmpty() && blocks.stream().allMatch(block -> block.type().equals("tool_result"));
    return Message.of(
        fromTools ? "tool" : message.get("role").text("user"), content.map(AnthropicBlocks::part));
  }

  static Part part(Tree block) {
    String type = block.type();
    String answered = block.get("tool_use_id").text();
    return switch (type) {
      case "" -> Part.text(block.text(""));
      case "text" -> Part.text(block.get("text").text(""));
      case "thinking" -> Part.reasoning(block.get("thinking").text(""));
      case "tool_use", "server_tool_use", "mcp_tool_use" ->
          toolCall(block, block.get("input").value());
      case "tool_result" -> Part.toolResult(answered, result(block.get("content")));
      case "image", "document" -> media(type, block.get("source"));
      case "compaction" -> Part.other(type, block.get("content").text());
      default ->
          type.endsWith(RESULT_SUFFIX)
              ? Part.serverToolResult(
                  answered,
                  type.substring(0, type.length() - RESULT_SUFFIX.length()),
                  withoutBulk(block.get("content")))
              // The type alone: what an unknown block holds may be a signature or a credential.
              : Part.other("anthropic." + type, null);
    };
  }

  static Part toolCall(Tree block, @Nullable Object arguments) {
    String id = block.get("id").text();
    String name = block.get("name").text("");
    return block.type().equals("tool_use")
        ? Part.toolCall(id, name, arguments)
        : Part.serverToolCall(id, name, arguments);
  }

  private static @Nullable Object result(Tree content) {
    return content.value() instanceof List ? content.map(AnthropicBlocks::part) : content.value();
  }

  /** A hosted tool's result holds whole documents, and ciphertext that only Anthropic reads. */
  private static @Nullable Object withoutBulk(Tree json) {
    if (json.get("source").type().equals("base64")) {
      return media(json.type(), json.get("source"));
    } else if (json.value() instanceof Map) {
      Map<String, @Nullable Object> kept = new LinkedHashMap<>();
      json.names()
          .filter(name -> !name.startsWith("encrypted_"))
          .forEach(name -> kept.put(name, withoutBulk(json.get(name))));
      return kept;
    }
    return json.value() instanceof List
        ? json.items().stream().map(AnthropicBlocks::withoutBulk).toList()
        : json.value();
  }

  private static Part media(String modality, Tree source) {
    String mimeType = source.get("media_type").text();
    return switch (source.type()) {
      case "base64" -> Part.base64(modality, mimeType, source.get("data").text(""));
      case "url" -> Part.uri(modality, mimeType, source.get("url").text(""));
      case "file" -> Part.file(modality, mimeType, source.get("file_id").text(""));
      case "text" -> Part.text(source.get("data").text(""));
      default -> Part.other("anthropic." + modality, result(source.get("content")));
    };
  }
}
