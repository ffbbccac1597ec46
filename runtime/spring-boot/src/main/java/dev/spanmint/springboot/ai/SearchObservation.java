package dev.spanmint.springboot.ai;

import static java.util.Objects.requireNonNullElse;

import dev.spanmint.RetrievalSpan;
import dev.spanmint.Spanmint;
import dev.spanmint.content.Document;
import io.micrometer.observation.Observation;
import io.opentelemetry.context.Context;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.observation.VectorStoreObservationContext;

/** A search of a vector store. */
final class SearchObservation extends Observed<RetrievalSpan> {
  private final VectorStoreObservationContext observation;

  private SearchObservation(
      VectorStoreObservationContext observation, Spanmint spanmint, RetrievalSpan span) {
    super(spanmint, span);
    this.observation = observation;
  }

  /** Returns null for the store's other operations. */
  static @Nullable Observed<?> of(
      Observation.Context observation, Spanmint spanmint, Context parent) {
    var operation = (VectorStoreObservationContext) observation;
    if (operation.getQueryRequest() == null) {
      return null;
    }
    String store = requireNonNullElse(operation.getCollectionName(), operation.getDatabaseSystem());
    return new SearchObservation(
        operation, spanmint, spanmint.retrieval(store).parent(parent).start());
  }

  @Override
  boolean isAnswered() {
    return true;
  }

  @Override
  void describe() {
    SearchRequest request = observation.getQueryRequest();
    if (request != null) {
      span.topK(request.getTopK()).query(request.getQuery());
    }
    var found = observation.getQueryResponse();
    if (found != null && span.wantsContent()) {
      span.documents(
          found.stream()
              .map(each -> new Document(each.getId(), requireNonNullElse(each.getScore(), 0.0)))
              .toList());
    }
  }
}
