package dev.spanmint.internal.wire;

import dev.spanmint.content.Json;
import dev.spanmint.content.Part;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Translates the parts of a message, in the spellings of both APIs. */
final class OpenAiParts {
  private OpenAiParts() {}

  static Part part(Tree part) {
    String type = part.type();
    return switch (type) {
      case "" -> Part.text(part.text(""));
      case "text", "input_text", "output_text" -> Part.text(part.get("text").text(""));
      case "summary_text", "reasoning_text" -> Part.reasoning(part.get("text").text(""));
      case "thinking" -> Part.reasoning(thinking(part));
      case "refusal" -> refusal(part.get("refusal").text(""));
      case "image_url" -> media("image", part.get("image_url").get("url"), part);
      case "input_image" -> media("image", part.get("image_url"), part);
      case "input_audio" -> audio(part.get("input_audio"));
      case "file" -> document(part.get("file"));
      case "input_file" -> document(part);
      default -> unknown(type);
    };
  }

  /** Mistral's thinking is a part that holds parts of text. */
  static String thinking(Tree part) {
    return String.join("", part.get("thinking").map(text -> text.get("text").or(text).text("")));
  }

  static Part refusal(String text) {
    return Part.other("refusal", text);
  }

  static Part audio(Tree audio) {
    String format = audio.get("format").text();
    return Part.base64(
        "audio", format == null ? null : "audio/" + format, audio.get("data").text(""));
  }

  /** Records the type alone: what an unknown part holds may be encrypted, or a credential. */
  static Part unknown(String type) {
    return Part.other("openai." + type, null);
  }

  /** A function takes JSON, and a custom tool takes free text. */
  static @Nullable Object arguments(Tree call) {
    String json = call.get("arguments").nonEmptyText();
    return json != null ? new Json(json) : call.get("input").or(call.get("action")).value();
  }

  static @Nullable Object toolResult(Tree result) {
    return result.value() instanceof List ? result.map(OpenAiParts::part) : result.value();
  }

  private static Part document(Tree file) {
    String data = file.get("file_data").text();
    return data != null && !data.startsWith("data:")
        ? Part.base64("document", null, data)
        : media("document", file.get("file_data").or(file.get("file_url")), file);
  }

  private static Part media(String modality, Tree url, Tree holder) {
    return url.isPresent()
        ? Part.uri(modality, null, url.text(""))
        : Part.file(modality, null, holder.get("file_id").text(""));
  }
}
