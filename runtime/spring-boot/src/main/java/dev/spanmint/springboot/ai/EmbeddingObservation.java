package dev.spanmint.springboot.ai;

import static dev.spanmint.semconv.GenAiAttributes.GEN_AI_PROVIDER_NAME;

import dev.spanmint.EmbeddingsSpan;
import dev.spanmint.Spanmint;
import dev.spanmint.usage.Usage;
import io.micrometer.observation.Observation;
import io.opentelemetry.context.Context;
import org.springframework.ai.embedding.EmbeddingOptions;
import org.springframework.ai.embedding.EmbeddingResponse;
import org.springframework.ai.embedding.observation.EmbeddingModelObservationContext;
import org.springframework.util.StringUtils;

/** A call of an embedding model, as far as Spring AI tells of it. */
final class EmbeddingObservation extends ModelObservation<EmbeddingsSpan> {
  private final EmbeddingModelObservationContext observation;

  private EmbeddingObservation(
      EmbeddingModelObservationContext observation,
      Spanmint spanmint,
      Context parent,
      EmbeddingsSpan span) {
    super(observation, spanmint, parent, span);
    this.observation = observation;
  }

  static Observed<?> of(Observation.Context observation, Spanmint spanmint, Context parent) {
    var call = (EmbeddingModelObservationContext) observation;
    EmbeddingOptions options = call.getRequest().getOptions();
    String model = options == null ? null : options.getModel();
    EmbeddingsSpan span = spanmint.embeddings(null, model).parent(parent).start();
    return new EmbeddingObservation(call, spanmint, parent, span);
  }

  @Override
  void describe() {
    span.set(GEN_AI_PROVIDER_NAME, provider());
    EmbeddingResponse response = observation.getResponse();
    if (response == null) {
      return;
    }
    long input = response.getMetadata().getUsage().getPromptTokens();
    span.usage(Usage.of(input, -1).withZeroAsUnknown());
    if (StringUtils.hasText(response.getMetadata().getModel())) {
      span.responseModel(response.getMetadata().getModel());
    }
    if (!response.getResults().isEmpty()) {
      span.dimensions(response.getResult().getOutput().length);
    }
  }
}
