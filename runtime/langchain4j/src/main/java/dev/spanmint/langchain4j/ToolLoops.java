package dev.spanmint.langchain4j;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.listener.ChatModelRequestContext;
import dev.langchain4j.model.chat.listener.ChatModelResponseContext;
import io.opentelemetry.context.Context;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.WeakHashMap;

/**
 * Keeps the rounds of an AI service's tool loop under one parent. When the service streams or is
 * asynchronous, every round but the first starts on a thread that has no context.
 */
final class ToolLoops {
  /** By invocation. The service holds the id, so a loop that breaks off leaves nothing here. */
  private static final Map<UUID, Context> AWAITING_TOOLS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private ToolLoops() {}

  static void note(ChatModelResponseContext response, Context parent) {
    if (response.invocationId() != null
        && response.chatResponse().aiMessage().hasToolExecutionRequests()) {
      AWAITING_TOOLS.put(response.invocationId(), parent);
    }
  }

  /** A tool's own call of a model has the invocation's id too, but answers no tool call. */
  static Context parentOf(ChatModelRequestContext request) {
    Context loop = answersTool(request) ? AWAITING_TOOLS.remove(request.invocationId()) : null;
    return loop != null ? loop : Context.current();
  }

  static boolean answersTool(ChatModelRequestContext request) {
    List<ChatMessage> messages = request.chatRequest().messages();
    return messages.get(messages.size() - 1) instanceof ToolExecutionResultMessage;
  }
}
