package dev.spanmint.internal.content;

import dev.spanmint.content.Message;
import dev.spanmint.content.Part;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Messages and their parts, in the shapes of the conventions' schemas. */
final class MessageNodes {
  private final ValueNodes values;
  private final Capture capture;

  MessageNodes(ValueNodes values) {
    this.values = values;
    this.capture = values.capture;
  }

  Node input(List<Message> messages) {
    return ContainerNode.newestFirst(
        capture,
        Sources.skippingFaults(
            messages, true, capture, message -> message(message, Place.ROOT).build()));
  }

  Node output(List<Message> messages) {
    return ContainerNode.array(
        capture,
        Sources.skippingFaults(
            messages,
            false,
            capture,
            message ->
                message(message, Place.ROOT)
                    .label(
                        "finish_reason", Objects.requireNonNullElse(message.finishReason(), "stop"))
                    .build()));
  }

  ContainerNode parts(List<Part> parts, Place place) {
    return ContainerNode.overview(
        capture, Sources.skippingFaults(parts, false, capture, part -> part(part, place).build()));
  }

  /** A message or a part met inside another value, where no schema applies. */
  Node asValue(Object messageOrPart, Place place) {
    Shape shape =
        messageOrPart instanceof Message message
            ? message(message, place).optionalLabel("finish_reason", message.finishReason())
            : part((Part) messageOrPart, place);
    return shape.buildLoosely();
  }

  private Shape message(Message message, Place place) {
    return new Shape(capture, place)
        .label("role", message.role())
        .with("parts", parts(message.parts(), place).keepingFirst());
  }

  private Shape part(Part part, Place place) {
    if (part instanceof Part.Text text) {
      return typed("text", place).text("content", text.content());
    } else if (part instanceof Part.Data data) {
      return typed("text", place).with("content", values.string(data.value(), place));
    } else if (part instanceof Part.Reasoning reasoning) {
      return typed("reasoning", place).text("content", reasoning.content());
    } else if (part instanceof Part.ToolCall call) {
      Shape shape =
          typed("tool_call", place).optionalLabel("id", call.id()).label("name", call.name());
      return withOptional(shape, "arguments", call.arguments(), place);
    } else if (part instanceof Part.ToolResult result) {
      return typed("tool_call_response", place)
          .optionalLabel("id", result.id())
          .with("response", values.node(result.response(), place));
    } else if (part instanceof Part.Media media) {
      return blob(media.modality(), media.mimeType(), media.size(), place);
    } else if (part instanceof Part.Uri uri) {
      return uri(uri, place);
    } else if (part instanceof Part.File file) {
      return media("file", file.modality(), file.mimeType(), place).label("file_id", file.fileId());
    } else if (part instanceof Part.ServerToolCall call) {
      Shape details = withOptional(typed(call.name(), place), "arguments", call.arguments(), place);
      return typed("server_tool_call", place)
          .optionalLabel("id", call.id())
          .label("name", call.name())
          .with("server_tool_call", details.build());
    } else if (part instanceof Part.ServerToolResult result) {
      Shape details =
          withOptional(typed(result.name(), place), "response", result.response(), place);
      return typed("server_tool_call_response", place)
          .optionalLabel("id", result.id())
          .with("server_tool_call_response", details.build());
    }
    Part.Other other = (Part.Other) part;
    return withOptional(typed(other.type(), place), "content", other.content(), place);
  }

  private Shape uri(Part.Uri uri, Place place) {
    String address = Objects.requireNonNullElse(uri.uri(), "");
    Binary.DataUrl data = Binary.dataUrl(address);
    if (data != null) {
      return blob(
          uri.modality(),
          uri.mimeType() != null ? uri.mimeType() : data.mimeType(),
          data.size(),
          place);
    }
    return media("uri", uri.modality(), uri.mimeType(), place)
        .text("uri", UriScrubber.captured(address, true));
  }

  private Shape blob(String modality, @Nullable String mimeType, long size, Place place) {
    return media("blob", modality, mimeType, place)
        .label("content", Binary.describe(null, size, true));
  }

  private Shape media(String type, String modality, @Nullable String mimeType, Place place) {
    return typed(type, place).label("modality", modality).optionalLabel("mime_type", mimeType);
  }

  private Shape withOptional(Shape shape, String name, @Nullable Object value, Place place) {
    return value == null ? shape : shape.with(name, values.node(value, place));
  }

  private Shape typed(String type, Place place) {
    return new Shape(capture, place).label("type", type);
  }
}
