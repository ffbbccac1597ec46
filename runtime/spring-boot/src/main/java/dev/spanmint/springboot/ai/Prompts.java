package dev.spanmint.springboot.ai;

import dev.spanmint.content.Json;
import dev.spanmint.content.Message;
import dev.spanmint.content.Part;
import dev.spanmint.content.ToolDefinition;
import java.util.ArrayList;
import java.util.List;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.content.Media;
import org.springframework.ai.content.MediaContent;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;

/** Translates Spring AI's messages and tools into the conventions'. */
final class Prompts {
  private Prompts() {}

  static List<Message> input(Prompt prompt) {
    return prompt.getInstructions().stream().map(Prompts::message).toList();
  }

  static List<Message> output(ChatResponse response) {
    return response.getResults().stream().map(choice -> message(choice.getOutput())).toList();
  }

  static List<ToolDefinition> tools(Prompt prompt) {
    List<ToolCallback> tools =
        prompt.getOptions() instanceof ToolCallingChatOptions options
            ? options.getToolCallbacks()
            : null;
    return tools == null
        ? List.of()
        : tools.stream()
            .map(ToolCallback::getToolDefinition)
            .map(tool -> new ToolDefinition(tool.name(), tool.description(), tool.inputSchema()))
            .toList();
  }

  private static Message message(org.springframework.ai.chat.messages.Message message) {
    List<Part> parts = new ArrayList<>();
    String text = message.getText();
    if (text != null && !text.isEmpty()) {
      parts.add(Part.text(text));
    }
    if (message instanceof MediaContent attached) {
      attached.getMedia().forEach(media -> parts.add(part(media)));
    }
    if (message instanceof AssistantMessage assistant) {
      for (AssistantMessage.ToolCall call : assistant.getToolCalls()) {
        parts.add(Part.toolCall(call.id(), call.name(), new Json(call.arguments())));
      }
    } else if (message instanceof ToolResponseMessage tools) {
      for (ToolResponseMessage.ToolResponse result : tools.getResponses()) {
        parts.add(Part.toolResult(result.id(), result.responseData()));
      }
    }
    return Message.of(message.getMessageType().getValue(), parts);
  }

  private static Part part(Media media) {
    String modality = media.getMimeType().getType();
    String type = media.getMimeType().toString();
    return media.getData() instanceof byte[] bytes
        ? Part.media(modality, type, bytes.length)
        : Part.uri(modality, type, String.valueOf(media.getData()));
  }
}
