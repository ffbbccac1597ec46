package dev.spanmint.langchain4j;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.embedding.listener.EmbeddingModelRequestContext;
import dev.langchain4j.model.embedding.listener.EmbeddingModelResponseContext;
import dev.spanmint.spi.Adapter;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** What the release of LangChain4j on the class path can do. */
final class Release {
  /** Whether a service may return a future or a publisher. */
  static final boolean HAS_ASYNC_SERVICES = has("spi.services.PublisherAdapter");

  /** Whether it asks {@link ContextCarrier} for the context of work on other threads. */
  static final boolean CARRIES_CONTEXT = has("spi.CapturedContext");

  /** Only the modules of some providers bring it. */
  static final boolean HAS_HTTP_CLIENT = has("http.client.HttpClient");

  private static final boolean TRACEABLE = probe();

  private Release() {}

  /** The first call logs a warning if it is not. */
  static boolean isTraceable() {
    return TRACEABLE;
  }

  /** Tells whether there is a class of this name below {@code dev.langchain4j}. */
  static boolean has(String name) {
    try {
      Class.forName("dev.langchain4j." + name, false, Release.class.getClassLoader());
      return true;
    } catch (ClassNotFoundException | LinkageError absent) {
      return false;
    }
  }

  /** A method reference is linked when it is evaluated. These are the youngest that we need. */
  @SuppressWarnings("UnusedVariable")
  private static boolean probe() {
    try {
      Function<ToolSpecification, ?> schema = ToolSpecification::toJson;
      Function<ToolExecutionResultMessage, ?> result = ToolExecutionResultMessage::contents;
      Function<EmbeddingModelRequestContext, ?> by = EmbeddingModelRequestContext::modelProvider;
      Function<EmbeddingModelResponseContext, ?> vectors =
          EmbeddingModelResponseContext::embeddingResponse;
      BiConsumer<StreamingChatResponseHandler, Object> events =
          StreamingChatResponseHandler::onUnmappedRawEvent;
      return true;
    } catch (LinkageError missing) {
      Adapter.warn(
          "Spanmint cannot trace this release of LangChain4j, so its calls"
              + " run untraced. Use 1.19 or later, with the newest Spanmint. Cause: "
              + missing);
      return false;
    }
  }
}
