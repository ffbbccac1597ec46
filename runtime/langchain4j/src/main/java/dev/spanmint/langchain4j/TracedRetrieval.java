package dev.spanmint.langchain4j;

import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.rag.AugmentationRequest;
import dev.langchain4j.rag.AugmentationResult;
import dev.langchain4j.rag.DefaultRetrievalAugmentor;
import dev.langchain4j.rag.RetrievalAugmentor;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.rag.content.ContentMetadata;
import dev.langchain4j.rag.content.retriever.ContentRetriever;
import dev.langchain4j.service.AiServiceContext;
import dev.spanmint.RetrievalSpan;
import dev.spanmint.annotations.Retrieval;
import dev.spanmint.content.Document;
import dev.spanmint.spi.Scopes;
import io.opentelemetry.context.Context;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a span to all that a service does to find content for a question. */
record TracedRetrieval(RetrievalAugmentor augmentor) implements RetrievalAugmentor {
  static void fit(AiServiceContext service, @Nullable ContentRetriever retriever) {
    RetrievalAugmentor augmentor = service.retrievalAugmentor;
    if (augmentor == null
        || Forwarding.decoratorOf(augmentor) instanceof TracedRetrieval
        || Annotations.isTracedAs(Retrieval.class, retriever != null ? retriever : augmentor)) {
      return;
    }
    service.retrievalAugmentor =
        Forwarding.complete(RetrievalAugmentor.class, new TracedRetrieval(augmentor), augmentor);
    // It searches several sources at once. Later releases ask ContextCarrier for the context.
    if (augmentor instanceof DefaultRetrievalAugmentor && !Release.CARRIES_CONTEXT) {
      PrivateFields.<Executor>wrap(
          augmentor, "executor", own -> own instanceof Carrying ? own : new Carrying(own));
    }
  }

  @Override
  public AugmentationResult augment(AugmentationRequest request) {
    ServiceCall call = ServiceCall.of(request.metadata().invocationContext());
    if (call == null) {
      return augmentor.augment(request);
    }
    RetrievalSpan span = call.spanmint.retrieval(null).parent(call.parent()).start();
    return Steps.now(span, () -> augmentor.augment(request), reader(span, request));
  }

  @Override
  public CompletableFuture<AugmentationResult> augmentAsync(AugmentationRequest request) {
    ServiceCall call = ServiceCall.of(request.metadata().invocationContext());
    if (call == null) {
      return augmentor.augmentAsync(request);
    }
    RetrievalSpan span = call.spanmint.retrieval(null).parent(call.parent()).start();
    return Steps.later(
        span, call.parent(), () -> augmentor.augmentAsync(request), reader(span, request));
  }

  private static Steps.Reader<AugmentationResult> reader(
      RetrievalSpan span, AugmentationRequest request) {
    return (result, failure) -> {
      if (!span.wantsContent()) {
        return;
      }
      if (request.chatMessage() instanceof UserMessage question && question.hasSingleText()) {
        span.query(question.singleText());
      }
      if (result != null && result.contents() != null) {
        span.documents(result.contents().stream().flatMap(TracedRetrieval::document).toList());
      }
    };
  }

  /** The conventions record a document as an id and a score, so one without them is left out. */
  private static Stream<Document> document(Content content) {
    Map<ContentMetadata, Object> about = content.metadata();
    Object id = about.get(ContentMetadata.EMBEDDING_ID);
    Object score =
        about.getOrDefault(ContentMetadata.RERANKED_SCORE, about.get(ContentMetadata.SCORE));
    return id != null && score instanceof Number number
        ? Stream.of(new Document(id.toString(), number.doubleValue()))
        : Stream.empty();
  }

  private record Carrying(Executor executor) implements Executor {
    @Override
    public void execute(Runnable task) {
      executor.execute(Scopes.wrap(Context.current(), task));
    }
  }
}
