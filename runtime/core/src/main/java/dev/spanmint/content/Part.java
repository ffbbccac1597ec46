package dev.spanmint.content;

import org.jspecify.annotations.Nullable;

/**
 * One piece of a {@link Message}. An {@code Object} in a part is recorded as JSON; wrap text that
 * is JSON already in {@link Json}. A modality is {@code image}, {@code audio}, {@code video},
 * {@code document} or a provider's own.
 */
public sealed interface Part {
  /** Text. */
  record Text(String content) implements Part {}

  /** The model's thinking. */
  record Reasoning(String content) implements Part {}

  /** The model's request to run a tool. */
  record ToolCall(@Nullable String id, String name, @Nullable Object arguments) implements Part {}

  /** What a tool answered to the call with this id. */
  record ToolResult(@Nullable String id, @Nullable Object response) implements Part {}

  /** A text part that holds the value itself if that is text, and otherwise its JSON. */
  record Data(@Nullable Object value) implements Part {}

  /** Inline media, of which only the type and the size in bytes are recorded. */
  record Media(String modality, @Nullable String mimeType, long size) implements Part {
    /** Returns the number of bytes that {@code base64} decodes to. */
    public static long sizeOfBase64(CharSequence base64) {
      int end = base64.length();
      while (end > 0 && base64.length() - end < 2 && base64.charAt(end - 1) == '=') {
        end--;
      }
      return end * 3L / 4;
    }
  }

  /**
   * Media by address, recorded without credentials, query or fragment. A data URL is {@link Media}.
   */
  record Uri(String modality, @Nullable String mimeType, String uri) implements Part {}

  /** A file that was uploaded to the provider. */
  record File(String modality, @Nullable String mimeType, String fileId) implements Part {}

  /** A call of a tool that the provider runs, such as {@code web_search}. */
  record ServerToolCall(@Nullable String id, String name, @Nullable Object arguments)
      implements Part {}

  /** What a tool that the provider runs answered. */
  record ServerToolResult(@Nullable String id, String name, @Nullable Object response)
      implements Part {}

  /** A provider's own kind of part, such as {@code refusal}. */
  record Other(String type, @Nullable Object content) implements Part {}

  /** A {@link Text} part. */
  static Part text(String content) {
    return new Text(content);
  }

  /** A {@link Reasoning} part. */
  static Part reasoning(String content) {
    return new Reasoning(content);
  }

  /** A {@link ToolCall} part. */
  static Part toolCall(@Nullable String id, String name, @Nullable Object arguments) {
    return new ToolCall(id, name, arguments);
  }

  /** A {@link ToolResult} part. */
  static Part toolResult(@Nullable String id, @Nullable Object response) {
    return new ToolResult(id, response);
  }

  /** A {@link Data} part. */
  static Part data(@Nullable Object value) {
    return new Data(value);
  }

  /** A {@link Media} part of {@code size} bytes. */
  static Part media(String modality, @Nullable String mimeType, long size) {
    return new Media(modality, mimeType, size);
  }

  /** A {@link Media} part with the size that {@code base64} decodes to. The data is not kept. */
  static Part base64(String modality, @Nullable String mimeType, CharSequence base64) {
    return new Media(modality, mimeType, Media.sizeOfBase64(base64));
  }

  /** A {@link Uri} part. */
  static Part uri(String modality, @Nullable String mimeType, String uri) {
    return new Uri(modality, mimeType, uri);
  }

  /** A {@link File} part. */
  static Part file(String modality, @Nullable String mimeType, String fileId) {
    return new File(modality, mimeType, fileId);
  }

  /** A {@link ServerToolCall} part. */
  static Part serverToolCall(@Nullable String id, String name, @Nullable Object arguments) {
    return new ServerToolCall(id, name, arguments);
  }

  /** A {@link ServerToolResult} part. */
  static Part serverToolResult(@Nullable String id, String name, @Nullable Object response) {
    return new ServerToolResult(id, name, response);
  }

  /** An {@link Other} part. */
  static Part other(String type, @Nullable Object content) {
    return new Other(type, content);
  }
}
