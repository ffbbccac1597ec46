package dev.spanmint.langchain4j;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.audio.Audio;
import dev.langchain4j.data.image.Image;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.AudioContent;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.PdfFileContent;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.data.message.VideoContent;
import dev.langchain4j.data.pdf.PdfFile;
import dev.langchain4j.data.video.Video;
import dev.spanmint.content.Json;
import dev.spanmint.content.Message;
import dev.spanmint.content.Part;
import dev.spanmint.content.ToolDefinition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** LangChain4j's messages and tools as Spanmint's content. */
final class Messages {
  private static final JsonFactory JSON = new JsonFactory();

  private Messages() {}

  /** A view, since only the newest messages of a long history are read. */
  static List<Message> all(List<ChatMessage> messages) {
    return new AbstractList<>() {
      @Override
      public Message get(int index) {
        return of(messages.get(index));
      }

      @Override
      public int size() {
        return messages.size();
      }
    };
  }

  static Message of(ChatMessage message) {
    if (message instanceof SystemMessage system) {
      return Message.system(system.text());
    } else if (message instanceof UserMessage user) {
      return Message.of("user", parts(user.contents()));
    } else if (message instanceof AiMessage reply) {
      return Message.of("assistant", parts(reply));
    } else if (message instanceof ToolExecutionResultMessage result) {
      return Message.of("tool", parts(result));
    }
    return Message.of(message.type().name().toLowerCase(Locale.ROOT));
  }

  static ToolDefinition tool(ToolSpecification tool) {
    return new ToolDefinition(tool.name(), tool.description(), member(tool.toJson(), "parameters"));
  }

  private static List<Part> parts(AiMessage reply) {
    List<Part> parts = new ArrayList<>();
    if (reply.thinking() != null) {
      parts.add(Part.reasoning(reply.thinking()));
    }
    if (reply.text() != null) {
      parts.add(Part.text(reply.text()));
    }
    reply.images().forEach(image -> parts.add(part(image)));
    for (ToolExecutionRequest call : reply.toolExecutionRequests()) {
      Json arguments = call.arguments() == null ? null : new Json(call.arguments());
      parts.add(Part.toolCall(call.id(), call.name(), arguments));
    }
    return parts;
  }

  private static List<Part> parts(ToolExecutionResultMessage result) {
    List<Part> parts = new ArrayList<>();
    for (Part part : parts(result.contents())) {
      parts.add(
          part instanceof Part.Text text ? Part.toolResult(result.id(), text.content()) : part);
    }
    return parts;
  }

  private static List<Part> parts(List<Content> contents) {
    return contents.stream().map(Messages::part).toList();
  }

  private static Part part(Content content) {
    if (content instanceof TextContent text) {
      return Part.text(text.text());
    } else if (content instanceof ImageContent image) {
      return part(image.image());
    } else if (content instanceof AudioContent sound) {
      Audio audio = sound.audio();
      return audio.binaryData() != null
          ? Part.media("audio", audio.mimeType(), audio.binaryData().length)
          : media("audio", audio.mimeType(), audio.url(), audio.base64Data());
    } else if (content instanceof VideoContent film) {
      Video video = film.video();
      return media("video", video.mimeType(), video.url(), video.base64Data());
    } else if (content instanceof PdfFileContent document) {
      PdfFile pdf = document.pdfFile();
      return media("document", pdf.mimeType(), pdf.url(), pdf.base64Data());
    }
    return Part.other(content.type().name().toLowerCase(Locale.ROOT), null);
  }

  private static Part part(Image image) {
    return media("image", image.mimeType(), image.url(), image.base64Data());
  }

  private static Part media(
      String modality, @Nullable String mimeType, @Nullable URI url, @Nullable String base64) {
    return url != null
        ? Part.uri(modality, mimeType, url.toString())
        : Part.base64(modality, mimeType, base64 == null ? "" : base64);
  }

  /** Returns the text of an object within a JSON object. */
  private static @Nullable String member(String json, String name) {
    try (JsonParser parser = JSON.createParser(json)) {
      parser.nextToken();
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        boolean wanted = parser.currentName().equals(name);
        if (parser.nextToken() == JsonToken.START_OBJECT && wanted) {
          int start = (int) parser.currentTokenLocation().getCharOffset();
          return json.substring(
              start, (int) parser.skipChildren().currentLocation().getCharOffset());
        }
        parser.skipChildren();
      }
      return null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
