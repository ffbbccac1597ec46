package dev.spanmint.langchain4j;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.embedding.listener.EmbeddingModelRequestContext;
import dev.langchain4j.model.embedding.listener.EmbeddingModelResponseContext;
import dev.langchain4j.service.TokenStream;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** What the release of LangChain4j on the class path can do. */
final class Release {
  private static final boolean TRACEABLE = probe();

  private Release() {}

  /** The first call logs a warning if it is not. */
  static boolean isTraceable() {
    return TRACEABLE;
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
      BiFunction<TokenStream, Consumer<Object>, ?> events = TokenStream::onUnmappedRawEvent;
      return true;
    } catch (LinkageError missing) {
      Faults.warn(
          "Spanmint cannot trace this release of LangChain4j, so its model calls and token streams"
              + " run untraced. Use 1.19 or later, with the newest Spanmint. Cause: "
              + missing);
      return false;
    }
  }
}
