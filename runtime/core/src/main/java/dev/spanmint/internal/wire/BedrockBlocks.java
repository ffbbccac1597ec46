package dev.spanmint.internal.wire;

import static java.util.Map.entry;

import dev.spanmint.content.Message;
import dev.spanmint.content.Part;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Translates Converse's messages and content blocks. A block's only member names its kind. */
final class BedrockBlocks {
  private static final String OFFICE = "application/vnd.openxmlformats-officedocument.";

  /** The formats whose media type is not simply the modality and the format, as image/png is. */
  private static final Map<String, String> MEDIA_TYPES =
      Map.ofEntries(
          entry("document/pdf", "application/pdf"),
          entry("document/csv", "text/csv"),
          entry("document/html", "text/html"),
          entry("document/txt", "text/plain"),
          entry("document/md", "text/markdown"),
          entry("document/doc", "application/msword"),
          entry("document/docx", OFFICE + "wordprocessingml.document"),
          entry("document/xls", "application/vnd.ms-excel"),
          entry("document/xlsx", OFFICE + "spreadsheetml.sheet"),
          entry("video/mkv", "video/x-matroska"),
          entry("video/mov", "video/quicktime"),
          entry("video/flv", "video/x-flv"),
          entry("video/mpg", "video/mpeg"),
          entry("video/wmv", "video/x-ms-wmv"),
          entry("video/three_gp", "video/3gpp"),
          entry("audio/mp3", "audio/mpeg"),
          entry("audio/mpga", "audio/mpeg"),
          entry("audio/m4a", "audio/mp4"),
          entry("audio/mka", "audio/x-matroska"),
          entry("audio/mkv", "audio/x-matroska"));

  private BedrockBlocks() {}

  static Message message(Tree message) {
    Tree content = withoutCachePoints(message.get("content"));
    List<Tree> blocks = content.items();
    // The API has tools answer as the user; the conventions give them a role of their own.
    boolean fromTools =
        !blocks.isEmpty() && blocks.stream().allMatch(block -> block.get("toolResult").isPresent());
    return Message.of(
        fromTools ? "tool" : message.get("role").text("user"), content.map(BedrockBlocks::part));
  }

  static List<Part> parts(Tree blocks) {
    return withoutCachePoints(blocks).map(BedrockBlocks::part);
  }

  /** A cache point stands among blocks or tools, but is only a mark. */
  static Tree withoutCachePoints(Tree list) {
    return new Tree(
        list.items().stream()
            .filter(item -> !item.get("cachePoint").isPresent())
            .map(Tree::value)
            .toList());
  }

  /** Returns the name of the member that is set, or "". */
  static String kind(Tree union) {
    if (union.value() instanceof Map<?, ?> members) {
      for (Map.Entry<?, ?> member : members.entrySet()) {
        if (member.getValue() != null) {
          return String.valueOf(member.getKey());
        }
      }
    }
    return "";
  }

  static boolean isServerTool(Tree toolUse) {
    return toolUse.type().equals("server_tool_use");
  }

  static Part toolCall(Tree toolUse, @Nullable Object arguments) {
    String id = toolUse.get("toolUseId").text();
    String name = toolUse.get("name").text("");
    return isServerTool(toolUse)
        ? Part.serverToolCall(id, name, arguments)
        : Part.toolCall(id, name, arguments);
  }

  /** Only the result of a tool that Bedrock ran has a type, such as nova_grounding_result. */
  static Part toolResult(Tree result, @Nullable Object response) {
    String id = result.get("toolUseId").text();
    return result.type().isEmpty()
        ? Part.toolResult(id, response)
        : Part.serverToolResult(id, result.type().replaceFirst("_result$", ""), response);
  }

  private static Part part(Tree block) {
    String kind = kind(block);
    Tree body = block.get(kind);
    return switch (kind) {
      // A guarded text is an object, with its qualifiers.
      case "text" -> Part.text(body.get("text").or(body).text(""));
      case "json" -> Part.data(body.value());
      case "toolUse" -> toolCall(body, body.get("input").value());
      case "toolResult" -> toolResult(body, parts(body.get("content")));
      case "reasoningContent" -> Part.reasoning(body.get("reasoningText").get("text").text(""));
      case "image", "document", "video", "audio" -> media(kind, body);
      case "guardContent" -> part(body);
      case "citationsContent" -> Part.text(joined(body.get("content")));
      case "searchResult" -> Part.other("aws.bedrock.searchResult", joined(body.get("content")));
      // The kind alone: what an unknown block holds may be a signature or a credential.
      default -> Part.other("aws.bedrock." + (kind.isEmpty() ? "unknown" : kind), null);
    };
  }

  private static Part media(String modality, Tree block) {
    String mediaType = mediaType(modality, block);
    Tree source = block.get("source");
    Tree bytes = source.get("bytes");
    return switch (kind(source)) {
      case "s3Location" ->
          Part.uri(modality, mediaType, source.get("s3Location").get("uri").text(""));
      case "text" -> Part.text(source.get("text").text(""));
      case "content" -> Part.text(joined(source.get("content")));
      default -> Part.media(modality, mediaType, size(bytes));
    };
  }

  static @Nullable String mediaType(String modality, Tree block) {
    String format = block.get("format").text();
    String plain = modality + "/" + format;
    return MEDIA_TYPES.getOrDefault(
        plain, format == null || modality.equals("document") ? null : plain);
  }

  /** Bytes are base64 in JSON text, and a buffer where a client has decoded them. */
  static long size(Tree bytes) {
    return bytes.value() instanceof ByteBuffer buffer
        ? buffer.remaining()
        : Part.Media.sizeOfBase64(bytes.text(""));
  }

  private static String joined(Tree blocks) {
    return String.join("", blocks.map(block -> block.get("text").text("")));
  }
}
