package dev.spanmint.langchain4j;

import dev.langchain4j.rag.content.retriever.ContentRetriever;
import dev.langchain4j.service.AiServiceContext;
import org.jspecify.annotations.Nullable;

/**
 * Fits the tools, retrieval and guardrails of a service with spans, before its first traced call.
 */
final class TracedParts {
  final AiServiceContext service;

  /** The service's one retriever, if it was given no whole augmentor. */
  volatile @Nullable ContentRetriever retriever;

  private volatile boolean fitted;

  TracedParts(AiServiceContext service) {
    this.service = service;
  }

  /** A builder may be changed and used again, and its services share their parts. */
  void mayHaveChanged() {
    fitted = false;
  }

  void fit() {
    if (!fitted) {
      synchronized (this) {
        if (!fitted) {
          Faults.quietly(() -> ServiceEvents.listenTo(service));
          Faults.quietly(() -> TracedTool.fit(service.toolService));
          Faults.quietly(() -> TracedRetrieval.fit(service, retriever));
          Faults.quietly(() -> TracedGuardrails.fit(service.guardrailService()));
          if (Release.HAS_HTTP_CLIENT) {
            Faults.quietly(() -> HttpTap.fit(service.chatModel));
            Faults.quietly(() -> HttpTap.fit(service.streamingChatModel));
          }
          fitted = true;
        }
      }
    }
  }
}
